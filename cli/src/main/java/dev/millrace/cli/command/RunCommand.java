package dev.millrace.cli.command;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.util.Objects.requireNonNull;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.runtime.Resources;
import dev.millrace.embulk.EmbulkConfig;
import dev.millrace.embulk.Invocation;
import dev.millrace.embulk.NextRun;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// `millrace run`.
final class RunCommand implements Command {
    private final Arguments arguments = new Arguments(
            "run",
            "Runs an Embulk config.",
            "  millrace run nightly.yml --report receipt.json",
            "  millrace run nightly.yml.liquid -c diff.yml");
    private final Supplier<String> config = arguments.positional("JOB.yml", "The config, or a .yml.liquid template.");
    private final Supplier<Optional<Path>> diff =
            ConfigOptions.diff(arguments, "Load only new files, and record them here on success.");
    private final Supplier<Optional<Path>> output =
            arguments.option("-o --output FILE", Path.class, "On success, write the next run's whole config here.");
    private final ConfigOptions configOptions = new ConfigOptions(arguments);
    private final JobOptions options = new JobOptions(arguments)
            .resumable(() -> requireNonNull(this.loaded).settings());
    private final Supplier<Optional<Path>> logPath =
            arguments.option("--log-path FILE", Path.class, "Append the log to this file instead of printing it.");

    private @Nullable EmbulkConfig loaded;

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        logPath.get()
                .filter(path -> !path.toString().equals("-"))
                .ifPresentOrElse(this::loadLoggingTo, () -> load(terminal));
    }

    /// A failure is told in both places.
    private void loadLoggingTo(Path file) {
        try (var writer = new PrintWriter(Files.newBufferedWriter(file, CREATE, APPEND))) {
            var log = new Terminal(writer, false);
            try {
                load(log);
            } catch (MillraceException e) {
                log.error(String.valueOf(e.getMessage()));
                throw e;
            }
        } catch (IOException e) {
            throw JobException.cannot("write the log to " + file, e);
        }
    }

    private void load(Terminal terminal) {
        Invocation invocation = configOptions.invocation(
                config.get(), diff.get().orElse(null), output.get().orElse(null));
        try (var next = NextRun.claim(invocation)) {
            EmbulkConfig embulk = EmbulkConfig.load(invocation);
            loaded = embulk;
            if (embulk.isIncremental()) {
                options.rejects().follow(WriteMode.APPEND);
            }
            options.run(
                    embulk.job(),
                    embulk.resources(Resources.defaults()),
                    terminal,
                    (receipt, context) -> next.record(embulk, receipt, context));
        }
    }
}
