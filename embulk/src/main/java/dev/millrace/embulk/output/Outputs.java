package dev.millrace.embulk.output;

import dev.millrace.core.job.NullSink;
import dev.millrace.embulk.bigquery.BigQueryOutput;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.Registry;
import java.util.Map;

/// The supported outputs.
public final class Outputs {
    public static final Registry<OutputPlugin> PLUGINS = new Registry<>(
            "output",
            Map.of(
                    "bigquery", () -> new BigQueryOutput(),
                    "clickhouse", () -> new ClickHouseOutput(),
                    "file", () -> new FileOutput(),
                    "gcs", () -> new GcsOutput(),
                    "null", () -> (_, _, _) -> new NullSink(),
                    "s3", () -> new S3Output(),
                    "stdout", () -> new StdoutOutput()));

    private Outputs() {}
}
