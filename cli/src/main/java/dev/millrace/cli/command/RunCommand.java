package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.runtime.Resources;
import dev.millrace.embulk.EmbulkConfig;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/// `millrace run`.
final class RunCommand implements Command {
    private final Arguments arguments =
            new Arguments("run", "Runs an Embulk config.", "  millrace run nightly.yml --report receipt.json");
    private final Supplier<String> config = arguments.positional("JOB.yml", "The config.");
    private final Supplier<Optional<Map<String, String>>> properties =
            arguments.pairs("-X", "An Embulk system property, such as max_threads.");
    private final JobOptions options = new JobOptions(arguments);

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        EmbulkConfig loaded =
                EmbulkConfig.load(Path.of(config.get()), properties.get().orElse(Map.of()));
        options.run(loaded.job(), loaded.resources(Resources.defaults()), terminal);
    }
}
