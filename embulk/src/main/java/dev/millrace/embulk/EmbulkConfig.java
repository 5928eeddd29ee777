package dev.millrace.embulk;

import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Field;
import dev.millrace.embulk.config.ConfigTree;
import dev.millrace.embulk.config.Difference;
import dev.millrace.embulk.config.Document;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.filter.Filters;
import dev.millrace.embulk.input.Inputs;
import dev.millrace.embulk.output.Outputs;
import dev.millrace.embulk.plugin.ColumnType;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Probed;
import dev.millrace.embulk.plugin.Progress;
import dev.millrace.embulk.plugin.Upstream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// An Embulk config, checked and translated. Loading touches neither the input nor the output.
public final class EmbulkConfig {
    public static final int PREVIEW_ROWS = 15;

    private final ConfigTree tree;
    private final Document.Result<Translation> read;

    private record Translation(Job job, Exec exec, Progress progress) {}

    private EmbulkConfig(Invocation invocation, boolean withOutput) {
        Exec defaults = Exec.of(invocation.properties());
        this.tree = invocation.read();
        this.read = Document.read(tree, top -> translate(top, defaults, invocation.recordsProgress(), withOutput));
    }

    /// Throws a `UsageException` that gives file, line and key for any fault in the config.
    public static EmbulkConfig load(Invocation invocation) {
        return new EmbulkConfig(invocation, true);
    }

    /// Loads a config whose progress is not recorded.
    ///
    /// @param systemProperties what Embulk takes as `-X key=value`
    public static EmbulkConfig load(Path file, Map<String, String> systemProperties) {
        return load(new Invocation(file, null, null, systemProperties, System.getenv()));
    }

    /// Passes over `out`, which may be missing. The job discards its rows.
    public static EmbulkConfig loadInput(Invocation invocation) {
        return new EmbulkConfig(invocation, false);
    }

    public Job job() {
        Job job = read.value().job;
        return read.warnings().isEmpty()
                ? job
                : new Job(new WarningSource(job.source(), read.warnings()), job.transforms(), job.sink());
    }

    /// Applies `max_threads`, which can only lower the number of workers.
    public Resources resources(Resources defaults) {
        return defaults.withThreads(
                Math.min(defaults.threads(), read.value().exec.maxThreads()));
    }

    /// Whether each run reads only what no run before it has.
    public boolean isIncremental() {
        return !progress().equals(Progress.NONE);
    }

    public int previewRows() {
        return read.value().exec.previewRows();
    }

    /// Each way in which an option of this config, set or not, acts otherwise than in Embulk.
    public List<Difference> differences() {
        return read.differences();
    }

    /// Fails if the destination cannot be reached in a way that planning the job does not show. Changes nothing.
    public void probeDestination(JobContext context) {
        if (read.value().job.sink() instanceof Probed sink) {
            sink.probe(context);
        }
    }

    /// `name:type`, by Embulk's name for the type if it has one.
    public static String label(Field field) {
        return field.name() + ":"
                + Stream.of(ColumnType.values())
                        .filter(type -> type.isTypeOf(field))
                        .map(ColumnType::label)
                        .findFirst()
                        .orElseGet(field.type()::toString);
    }

    /// The config as it takes effect, without its credentials and its progress: a run that is killed just after it has
    /// written the diff is still the same job.
    public String settings() {
        return tree.settingsWithout("in", Inputs.PROGRESS);
    }

    ConfigTree tree() {
        return tree;
    }

    Progress progress() {
        return read.value().progress;
    }

    private static Translation translate(Section top, Exec defaults, boolean recorded, boolean withOutput) {
        Exec exec =
                top.find("exec").map(Value::section).map(defaults::overriddenBy).orElse(defaults);

        Section in = top.require("in").section();
        InputPlugin.Configured input = Inputs.PLUGINS.pluginFor(in).configure(in, recorded);

        Upstream rows = input.rows();
        List<Transform> transforms = new ArrayList<>();
        for (Value entry : top.list("filters")) {
            Section filter = entry.section();
            transforms.add(Filters.PLUGINS.pluginFor(filter).configure(filter, rows));
            rows = rows.after(transforms.getLast());
        }

        top.ignore("out");
        Sink sink = withOutput ? sink(top.require("out").section(), rows, exec) : new NullSink();

        top.ignoreAnchorHolders();
        return new Translation(new Job(input.source(), transforms, sink), exec, input.progress());
    }

    private static Sink sink(Section out, Upstream rows, Exec exec) {
        return Outputs.PLUGINS.pluginFor(out).configure(out, rows, exec.minOutputTasks());
    }
}
