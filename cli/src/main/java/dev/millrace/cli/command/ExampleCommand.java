package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.embulk.Example;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/// `millrace example`.
final class ExampleCommand implements Command {
    private final Arguments arguments = new Arguments("example", "Makes a sample file and a config to start from.");
    private final Supplier<Optional<String>> directory =
            arguments.optionalPositional("DIR", "Where to put them (default: embulk-example).");
    private final PrintWriter out;

    ExampleCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        Path seed = Example.create(Path.of(directory.get().orElse("embulk-example")));
        String config = word(seed.resolveSibling("config.yml"));
        out.println("Created " + seed + " and the file that it reads. Try:");
        out.println();
        out.println("  millrace guess " + word(seed) + " -o " + config);
        out.println("  millrace preview " + config);
        out.println("  millrace run " + config);
    }

    /// The path as one word of a shell's command line, which cannot pass for an option.
    private static String word(Path path) {

        return CopyOptions.word(path.toString().replaceFirst("^-", "./-"));
    }
}
