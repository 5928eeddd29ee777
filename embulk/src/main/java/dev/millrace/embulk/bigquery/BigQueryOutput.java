package dev.millrace.embulk.bigquery;

import dev.millrace.core.job.Sink;
import dev.millrace.core.remote.Retries;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.google.GoogleOptions;
import dev.millrace.embulk.plugin.OutputPlugin;
import dev.millrace.embulk.plugin.Upstream;
import dev.millrace.google.bigquery.BigQuerySink;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.storage.GcsBucket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// `out: {type: bigquery}`.
public final class BigQueryOutput implements OutputPlugin {
    private static final int USUAL_TIMEOUT_SECONDS = 300;
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(32);

    @Override
    public Sink configure(Section options, Upstream rows, int minTasks) {
        checkLeftovers(options);
        GoogleAccess access = access(options);
        Transfer transfer = transfer(options, access);
        var target = new TargetOptions(options);
        boolean positional = transfer.format() != SourceFormat.NEWLINE_DELIMITED_JSON;
        return new BigQuerySink(
                access,
                target.destination(),
                ColumnOptions.read(options, rows.schema(), target.template(), positional),
                LayoutOptions.read(options),
                transfer,
                policy(options));
    }

    private static GoogleAccess access(Section options) {
        int read = options.integer("read_timeout_sec", options.integer("timeout_sec", USUAL_TIMEOUT_SECONDS, 1), 1);
        int send = options.integer("send_timeout_sec", USUAL_TIMEOUT_SECONDS, 1);
        int open = options.integer("open_timeout_sec", USUAL_TIMEOUT_SECONDS, 1);
        return GoogleOptions.access(options, GoogleOptions.AuthMethod.APPLICATION_DEFAULT)
                .withTimeouts(new GoogleAccess.Timeouts(
                        Duration.ofSeconds(open), Duration.ofSeconds(send), Duration.ofSeconds(read)))
                .withRetries(new Retries(options.integer("retries", 5, 0), FIRST_RETRY, LONGEST_RETRY));
    }

    private static Transfer transfer(Section options, GoogleAccess access) {
        boolean createBucket = options.flag("auto_create_gcs_bucket", false);
        Map<String, SourceFormat> formats = Map.of(
                "AVRO",
                SourceFormat.AVRO,
                "CSV",
                SourceFormat.CSV,
                "JSONL",
                SourceFormat.NEWLINE_DELIMITED_JSON,
                "NEWLINE_DELIMITED_JSON",
                SourceFormat.NEWLINE_DELIMITED_JSON);
        options.defaultDiffers("source_format", "stages CSV", "stages Avro or gzip NDJSON, with the same values");
        return new Transfer(
                options.find("gcs_bucket")
                        .map(bucket ->
                                bucket.parse(name -> new Transfer.Via(GcsBucket.named(name, access), "", createBucket)))
                        .orElse(null),
                options.find("source_format")
                        .map(value -> value.choice(formats))
                        .orElse(null),
                options.find("compression")
                        .map(value -> value.choice(Transfer.Compression.class))
                        .orElse(null),
                Transfer.Sizes.DEFAULT);
    }

    private static JobPolicy policy(Section options) {
        int maxBadRows = options.integer("max_bad_records", 0, 0);
        if (maxBadRows > 0) {
            options.differs(
                    "max_bad_records",
                    "turns the row count off",
                    "counts the skipped rows as rejected, and covers only text that BigQuery parses");
        }
        Optional<String> project = options.find("project")
                .map(value -> value.parse(TableName::checkProject))
                .or(() -> options.find("json_keyfile")
                        .flatMap(file -> GoogleOptions.jsonKey(file).project()));
        return new JobPolicy(
                project.orElse(null),
                Duration.ofSeconds(options.integer("job_status_polling_interval", 10, 1)),
                Duration.ofSeconds(options.integer("job_status_max_polling_time", 3600, 1)),
                options.flag("abort_on_error", false) ? 0 : maxBadRows,
                options.find("temporary_table_expiration")
                        .map(value -> Duration.ofSeconds(value.integer(1, Integer.MAX_VALUE)))
                        .orElse(JobPolicy.DEFAULT.temporaryLife()));
    }

    /// The options about Embulk's own way of loading.
    private static void checkLeftovers(Section options) {
        options.withoutEffect(
                "concerns its local staging files",
                "nothing is staged on disk",
                "path_prefix",
                "sequence_format",
                "file_ext",
                "delete_from_local_when_job_end");
        options.withoutEffect(
                "tells BigQuery how to read the staged CSV",
                "millrace settles the dialect of what it stages",
                "allow_quoted_newlines",
                "encoding",
                "field_delimiter");
        options.withoutEffect(
                "concerns a trial load or the temporary table",
                "every load is tried in a temporary table of its own",
                "with_rehearsal",
                "rehearsal_counts",
                "rehearsal_table",
                "temp_table");
        options.withoutEffect("steers the log", "-l does", "sdk_log_level", "progress_log_interval");
        whenTrue(options, "is_skip_job_result_check").ifPresent(value -> {
            value.warn("has no effect: every job is awaited, and its rows are counted");
            value.differs("does not wait for the load", "waits, and counts the rows");
        });
        whenTrue(options, "prevent_duplicate_insert").ifPresent(value -> {
            value.warn("has no effect, as in Embulk: running an append again adds its rows again");
            value.differs("before 0.5.0, refused to load the same data twice", "no effect");
        });
        for (String key : List.of("skip_file_generation", "skip_load")) {
            whenTrue(options, key).ifPresent(value -> {
                throw value.error("is not supported, since no files are staged on disk");
            });
        }
    }

    private static Optional<Value> whenTrue(Section options, String key) {
        return options.find(key).filter(Value::flag);
    }
}
