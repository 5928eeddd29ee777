package dev.millrace.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.error.UsageException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/// The root command. It turns every failure into one line and an exit status.
public final class Millrace {
    private Millrace() {}

    /// Returns 0 if the command is done, 1 if its job failed, and 2 for bad usage or config.
    ///
    /// @param out takes help, the version and what a command has to show; rows go to standard output by themselves
    public static int execute(PrintWriter out, Terminal terminal, String... words) {
        List<Command> commands = commands(words.length == 0 ? "" : words[0], out);
        try {
            CommandLine.ParseResult parsed = parser(commands)
                    .setOut(out)
                    .parseArgs(Stream.of(words).map(Millrace::unlikeAnOption).toArray(String[]::new));
            if (CommandLine.printHelpIfRequested(parsed)) {
                return ExitCode.OK;
            }
            commands.stream()
                    .filter(command -> parsed.hasSubcommand()
                            && command.arguments()
                                    .command()
                                    .equals(parsed.subcommand().commandSpec()))
                    .findFirst()
                    .orElseThrow(() -> new UsageException("name a command; see 'millrace --help'"))
                    .run(terminal);
            return ExitCode.OK;
        } catch (CommandLine.ParameterException e) {
            terminal.error(e.getMessage() + advice(e));
            return ExitCode.USAGE;
        } catch (MillraceException | InvalidPathException e) {
            terminal.error(String.valueOf(e.getMessage()));
            return e instanceof JobException ? ExitCode.SOFTWARE : ExitCode.USAGE;
        } catch (RuntimeException e) {
            terminal.bug(e);
            return ExitCode.SOFTWARE;
        }
    }

    /// Makes only the command that is named, so that a job loads the classes of no other. Help needs them all.
    private static List<Command> commands(String name, PrintWriter out) {
        return switch (name) {
            case "copy" -> List.of(new CopyCommand());
            case "run" -> List.of(new RunCommand());
            case "sql" -> List.of(new SqlCommand());
            default ->
                List.of(
                        new CopyCommand(),
                        new RunCommand(),
                        new CleanupCommand(),
                        new CheckCommand(out),
                        new PreviewCommand(),
                        new GuessCommand(out),
                        new ExampleCommand(out),
                        new SqlCommand());
        };
    }

    /// Statements may start with a comment, and so with `--`. No option has a line break in its name.
    private static String unlikeAnOption(String word) {
        return word.startsWith("--") && word.contains("\n") && !word.matches("(?s)--[\\w-]+=.*") ? " " + word : word;
    }

    private static CommandLine parser(List<Command> commands) {
        String version = requireNonNullElse(Millrace.class.getPackage().getImplementationVersion(), "(unpackaged)");
        CommandSpec root = new Arguments("millrace", "Moves bulk data, and never changes a value silently.")
                .command()
                .version("millrace " + version)
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        commands.forEach(command -> root.addSubcommand(null, command.arguments().command()));
        return new CommandLine(root).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    private static String advice(CommandLine.ParameterException failure) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        List<String> known = Stream.concat(
                        command.optionsMap().keySet().stream(), command.subcommands().keySet().stream())
                .filter(name -> name.length() > 2)
                .toList();
        String suggestion = failure instanceof CommandLine.UnmatchedArgumentException unmatched
                ? Messages.suggest(unmatched.getUnmatched().getFirst(), known)
                : "";
        return suggestion.isEmpty() ? "; see '" + command.qualifiedName() + " --help'" : suggestion;
    }
}
