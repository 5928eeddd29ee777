package dev.millrace.cli.command;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.MillraceException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/// The root command. It turns every failure into one line and an exit status.
@Command(
        name = "millrace",
        description = "Moves bulk data between files and object stores, and never changes a value silently.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 100,
        versionProvider = Millrace.Version.class)
public final class Millrace {
    private Millrace() {}

    /// Returns 0 if the command is done, 1 if its job failed, and 2 for bad usage or config.
    ///
    /// @param out takes help and the version; rows go to standard output by themselves
    public static int execute(PrintWriter out, Terminal terminal, String... arguments) {
        return new CommandLine(new Millrace())
                .addSubcommand(new CopyCommand(terminal))
                .addSubcommand(new RunCommand(terminal))
                .setOut(out)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, _) -> misused(failure, terminal))
                .setExecutionExceptionHandler((failure, _, _) -> failed(failure, terminal))
                .execute(arguments);
    }

    private static int misused(CommandLine.ParameterException failure, Terminal terminal) {
        String suggestion = failure instanceof CommandLine.UnmatchedArgumentException unmatched
                ? Messages.suggest(unmatched.getUnmatched().getFirst(), spellings(failure.getCommandLine()))
                : "";
        String command = failure.getCommandLine().getCommandSpec().qualifiedName();
        terminal.error(failure.getMessage() + (suggestion.isEmpty() ? "; see '" + command + " --help'" : suggestion));
        return ExitCode.USAGE;
    }

    private static List<String> spellings(CommandLine command) {
        return Stream.concat(
                        command.getCommandSpec().optionsMap().keySet().stream(),
                        command.getSubcommands().keySet().stream())
                .filter(name -> name.length() > 2)
                .toList();
    }

    private static int failed(Exception failure, Terminal terminal) {
        if (failure instanceof MillraceException || failure instanceof InvalidPathException) {
            terminal.error(String.valueOf(failure.getMessage()));
            return failure instanceof JobException ? ExitCode.SOFTWARE : ExitCode.USAGE;
        }
        terminal.bug(failure);
        return ExitCode.SOFTWARE;
    }

    /// Reads the version from the jar's manifest.
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Millrace.class.getPackage().getImplementationVersion();
            return new String[] {"millrace " + requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
