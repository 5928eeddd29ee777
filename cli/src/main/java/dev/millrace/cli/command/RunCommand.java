package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.core.runtime.Resources;
import dev.millrace.embulk.EmbulkConfig;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `millrace run`.
@Command(
        name = "run",
        description = "Runs an Embulk config.",
        footerHeading = "%nExample:%n",
        footer = "  millrace run nightly.yml --report receipt.json")
final class RunCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "JOB.yml", description = "The config.")
    private String config = "";

    @Option(names = "-X", paramLabel = "KEY=VALUE", description = "An Embulk system property, such as max_threads.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Mixin
    private final JobOptions options = new JobOptions();

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        EmbulkConfig loaded = EmbulkConfig.load(Path.of(config), properties);
        options.run(loaded.job(), loaded.resources(Resources.defaults()), terminal);
    }
}
