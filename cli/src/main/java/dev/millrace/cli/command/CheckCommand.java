package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.report.Units;
import dev.millrace.cli.sample.Sample;
import dev.millrace.core.error.Messages;
import dev.millrace.core.job.Input;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.embulk.EmbulkConfig;
import dev.millrace.embulk.config.Difference;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/// `millrace check`.
final class CheckCommand implements Command {
    private static final int SAMPLE_ROWS = 10_000;

    private final Arguments arguments = new Arguments(
            "check",
            "Tries a config without writing anything, and lists what differs from Embulk.",
            "  millrace check nightly.yml.liquid -c diff.yml");
    private final Supplier<String> config = arguments.positional("JOB.yml", "The config, or a .yml.liquid template.");
    private final Supplier<Optional<Path>> diff = ConfigOptions.diff(arguments, "The config diff. It is only read.");
    private final ConfigOptions configOptions = new ConfigOptions(arguments);
    private final RejectOptions rejects = RejectOptions.withoutFile(arguments);
    private final LogOption log = new LogOption(arguments);
    private final PrintWriter out;

    CheckCommand(PrintWriter out) {
        this.out = out;
    }

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        var loaded = EmbulkConfig.load(
                configOptions.invocation(config.get(), diff.get().orElse(null), null));
        // These come first, as they hold whether or not the services can be reached from here.
        list(loaded.differences());
        say("Config:      valid");
        try (var context = new JobContext(Sample.resources(), log.on(terminal))) {
            rejects.applyTo(context);
            var sample = new Sample(loaded.job(), context);
            loaded.probeDestination(context);
            say("Input:       " + describe(sample.plan().read().inputs()));
            say("Columns:     "
                    + sample.schema().fields().stream().map(EmbulkConfig::label).collect(Collectors.joining(", ")));
            int rows = sample.rehearse(SAMPLE_ROWS);
            say("Sample:      " + rows + " row(s) read, filtered and converted for the output");
            long bad = context.meter().get(Meter.Count.ROWS_REJECTED);
            if (bad > 0) {
                say("             " + bad + " bad row(s) would be skipped");
            }
        }
        say("Nothing was written.");
    }

    private void list(List<Difference> differences) {
        say(differences.isEmpty() ? "No option differs from Embulk." : "Differences from Embulk:");
        // Many columns may share one.
        var alike = differences.stream()
                .collect(Collectors.groupingBy(
                        each -> List.of(each.embulk(), each.millrace()), LinkedHashMap::new, Collectors.toList()));
        for (List<Difference> group : alike.values()) {
            say("");
            group.forEach(difference -> say(difference.option()));
            say("  Embulk:   " + group.getFirst().embulk());
            say("  millrace: " + group.getFirst().millrace());
        }
        say("");
    }

    private static String describe(List<Input> inputs) {
        if (inputs.isEmpty()) {
            return "nothing new";
        }
        long bytes = Input.totalBytes(inputs);
        return inputs.getFirst().name()
                + (inputs.size() > 1 ? " and " + (inputs.size() - 1) + " more" : "")
                + (bytes < 0 ? "" : ", " + Units.bytes((double) bytes));
    }

    private void say(String line) {
        out.println(Messages.printable(line));
    }
}
