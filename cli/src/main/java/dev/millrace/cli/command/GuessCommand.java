package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.embulk.GuessedConfig;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;

/// `millrace guess`.
final class GuessCommand implements Command {
    private final Arguments arguments = new Arguments(
            "guess",
            "Completes a config from its input, or gives the options of copy for any SRC.",
            "  millrace guess seed.yml -o config.yml",
            "  millrace guess s3://lake/export.csv.gz");
    private final Supplier<String> subject = arguments.positional("SEED.yml|SRC", "A config, or a source as for copy.");
    private final Supplier<Optional<Path>> output =
            arguments.option("-o --output FILE", Path.class, "Where to write the config, with its credentials.");
    private final ConfigOptions configOptions = new ConfigOptions(arguments);
    private final SourceOptions source = new SourceOptions(arguments);
    private final LogOption log = new LogOption(arguments);
    private final PrintWriter out;

    GuessCommand(PrintWriter out) {
        this.out = out;
        arguments.ignored("-g", "--guess");
    }

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        try (var context = new JobContext(Resources.defaults(), log.on(terminal))) {
            if (source.isConfig(subject.get())) {
                var invocation = configOptions.invocation(
                        subject.get(), null, output.get().orElse(null));
                out.print(new GuessedConfig(invocation, context).shown());
                out.flush();
                output.get().ifPresent(file -> terminal.println("Wrote " + file));
            } else if (output.get().isPresent()) {
                throw new UsageException("-o is for a seed config, whose name ends in .yml or .yml.liquid");
            } else {
                Source rows = source.of(subject.get());
                ReadPlan plan = rows.plan(context);
                out.println(CopyOptions.describing(plan));
            }
        }
    }
}
