package dev.millrace.google.bigquery;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.FileType;
import dev.millrace.core.job.Sink;
import dev.millrace.core.store.Location;
import dev.millrace.core.warehouse.WarehouseProvider;
import dev.millrace.formats.gzip.Gzip;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Layout;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.client.GoogleAccess;
import dev.millrace.google.storage.GcsBucket;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Registers `bigquery://project/dataset/table`.
public final class BigQueryProvider implements WarehouseProvider {
    @Override
    public String scheme() {
        return "bigquery";
    }

    @Override
    public Sink sink(String path, Options options) {
        String[] names = path.split("/", -1);
        if (names.length != 3) {
            throw new UsageException("a BigQuery destination looks like bigquery://project/dataset/table");
        }
        Destination.Mode mode = switch (options.mode()) {
            case CREATE -> Destination.Mode.CREATE;
            case APPEND -> Destination.Mode.APPEND;
            case REPLACE -> Destination.Mode.REPLACE;
        };
        return new BigQuerySink(
                GoogleAccess.fromEnvironment(),
                Destination.of(new TableName(names[0], names[1], names[2]), mode),
                Columns.DEFAULT,
                Layout.PLAIN,
                transfer(options.type(), options.staging()),
                JobPolicy.DEFAULT.inProject(names[0]));
    }

    private static Transfer transfer(FileType type, @Nullable Location staging) {
        SourceFormat format = switch (type.format().toLowerCase(Locale.ROOT)) {
            case "" -> null;
            case "avro" -> SourceFormat.AVRO;
            case "ndjson", "jsonl" -> SourceFormat.NEWLINE_DELIMITED_JSON;
            case "csv" -> SourceFormat.CSV;
            default ->
                throw new UsageException("BigQuery is not loaded from " + Messages.quote(type.format())
                        + "; leave out --to, or name avro, ndjson, ndjson.gz, csv or csv.gz");
        };
        if (!type.codecs().stream().allMatch(Gzip.class::isInstance)) {
            throw new UsageException("gzip is the only compression of files that BigQuery loads");
        }
        Transfer.Compression compression = type.codecs().isEmpty() ? null : Transfer.Compression.GZIP;
        return new Transfer(staging == null ? null : via(staging), format, compression, Transfer.Sizes.DEFAULT);
    }

    private static Transfer.Via via(Location staging) {
        if (!(staging.store() instanceof GcsBucket bucket)) {
            throw new UsageException("BigQuery loads from Cloud Storage only; stage in gs://bucket/prefix");
        }
        String prefix = staging.key();
        return new Transfer.Via(bucket, prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/", false);
    }
}
