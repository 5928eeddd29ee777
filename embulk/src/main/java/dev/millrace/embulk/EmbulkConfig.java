package dev.millrace.embulk;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.Resources;
import dev.millrace.embulk.config.Document;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.filter.Filters;
import dev.millrace.embulk.input.Inputs;
import dev.millrace.embulk.output.Outputs;
import dev.millrace.embulk.plugin.InputPlugin;
import dev.millrace.embulk.plugin.Upstream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// An Embulk config, checked and translated. Loading touches neither the input nor the output.
public final class EmbulkConfig {
    private final Job job;
    private final int maxThreads;

    private EmbulkConfig(Job job, int maxThreads) {
        this.job = job;
        this.maxThreads = maxThreads;
    }

    /// Throws a `UsageException` that gives file, line and key for any fault in the config.
    ///
    /// @param systemProperties what Embulk takes as `-X key=value`
    public static EmbulkConfig load(Path file, Map<String, String> systemProperties) {
        if (file.toString().endsWith(".liquid")) {
            throw new UsageException(file + ": Liquid templates are not supported; render it to a .yml file first");
        }
        Exec defaults = Exec.of(systemProperties);
        Document.Result<EmbulkConfig> read = Document.read(file, top -> translate(top, defaults));
        return read.value().withWarnings(read.warnings());
    }

    public Job job() {
        return job;
    }

    /// Applies `max_threads`, which can only lower the number of workers.
    public Resources resources(Resources defaults) {
        return defaults.withThreads(Math.min(defaults.threads(), maxThreads));
    }

    private static EmbulkConfig translate(Section top, Exec defaults) {
        Exec exec =
                top.find("exec").map(Value::section).map(defaults::overriddenBy).orElse(defaults);

        Section in = top.require("in").section();
        InputPlugin.Configured input = Inputs.PLUGINS.pluginFor(in).configure(in);

        Upstream rows = input.rows();
        List<Transform> transforms = new ArrayList<>();
        for (Value entry : top.list("filters")) {
            Section filter = entry.section();
            transforms.add(Filters.PLUGINS.pluginFor(filter).configure(filter, rows));
            rows = rows.after(transforms.getLast());
        }

        Section out = top.require("out").section();
        Sink sink = Outputs.PLUGINS.pluginFor(out).configure(out, rows, exec.minOutputTasks());

        top.ignoreAnchorHolders();
        return new EmbulkConfig(new Job(input.source(), transforms, sink), exec.maxThreads());
    }

    private EmbulkConfig withWarnings(List<String> warnings) {
        Source source = warnings.isEmpty() ? job.source() : new WarningSource(job.source(), warnings);
        return new EmbulkConfig(new Job(source, job.transforms(), job.sink()), maxThreads);
    }
}
