package dev.millrace.cli.command;

import dev.millrace.cli.report.Terminal;
import dev.millrace.cli.sample.Sample;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Locations;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.Field;
import dev.millrace.embulk.EmbulkConfig;
import dev.millrace.embulk.Invocation;
import dev.millrace.formats.pretty.Display;
import dev.millrace.formats.pretty.DisplaySink;
import dev.millrace.formats.print.ValueStyle;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/// `millrace preview`.
final class PreviewCommand implements Command {
    private final Arguments arguments = new Arguments(
            "preview",
            "Shows the first rows of a config's input, after its filters, or of any SRC.",
            "  millrace preview nightly.yml",
            "  millrace preview s3://lake/orders.csv.gz -G --rows 3");
    private final Supplier<String> subject = arguments.positional("JOB.yml|SRC", "A config, or a source as for copy.");
    private final Supplier<Optional<Boolean>> vertical = arguments.flag("-G --vertical", false, "One line a value.");
    private final Supplier<Optional<Integer>> rows =
            arguments.option("--rows N", Integer.class, "How many (default: 15).");
    private final Supplier<Optional<Path>> diff = ConfigOptions.diff(arguments, "The config diff. It is only read.");
    private final ConfigOptions configOptions = new ConfigOptions(arguments);
    private final SourceOptions source = new SourceOptions(arguments);
    private final RejectOptions rejects = RejectOptions.withoutFile(arguments);
    private final LogOption log = new LogOption(arguments);

    @Override
    public Arguments arguments() {
        return arguments;
    }

    @Override
    public void run(Terminal terminal) {
        if (rows.get().orElse(1) < 1) {
            throw new UsageException("--rows must be at least 1");
        }
        if (source.isConfig(subject.get())) {
            Invocation invocation =
                    configOptions.invocation(subject.get(), diff.get().orElse(null), null);
            EmbulkConfig config = EmbulkConfig.loadInput(invocation);
            show(config.job(), rows.get().orElse(config.previewRows()), EmbulkConfig::label, terminal);
        } else if (diff.get().isPresent()) {
            throw new UsageException("-c is for a config, whose name ends in .yml or .yml.liquid");
        } else {
            var job = new Job(source.of(subject.get()), List.of(), new NullSink());
            show(
                    job,
                    rows.get().orElse(EmbulkConfig.PREVIEW_ROWS),
                    field -> field.name() + ":" + field.type(),
                    terminal);
        }
    }

    private void show(Job job, int count, Function<Field, String> label, Terminal terminal) {
        Display.Shape shape = vertical.get().isPresent() ? Display.Shape.VERTICAL : Display.Shape.COMPACT;
        var display = new Display(shape, count, "--rows", false, ValueStyle.Numbers.STANDARD);
        var sink = new DisplaySink(display, Locations.parse("-"), WriteMode.REPLACE, List.of());
        try (var context = new JobContext(Sample.resources(), log.on(terminal))) {
            rejects.applyTo(context);
            if (new Sample(job, context).show(count, label, sink) == 0) {
                terminal.println("There are no rows to show.");
            }
            long bad = context.meter().get(Meter.Count.ROWS_REJECTED);
            if (bad > 0) {
                terminal.println(bad + " bad row(s) at the start of the input are skipped.");
            }
        }
    }
}
