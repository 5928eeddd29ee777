package dev.millrace.google.bigquery.load;

import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.TableSchema;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.avro.write.ZstandardWarmUp;
import dev.millrace.google.bigquery.api.Json;
import dev.millrace.google.bigquery.rows.Mapping;
import dev.millrace.google.bigquery.rows.RowEncodings;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.bigquery.settings.Transfer;
import java.io.Serializable;
import java.util.List;

/// What shards are written as.
public record ShardFormat(SourceFormat format, boolean compressed, Encoding encoding) implements Serializable {
    /// Honours what the user has named. Otherwise BigQuery's fastest input, compressed Avro, is taken where it can
    /// carry the columns, and gzip NDJSON elsewhere.
    public static ShardFormat choose(Transfer transfer, JobPolicy policy, Schema input, List<Mapping> mappings) {
        boolean gzip = transfer.compression() == Transfer.Compression.GZIP;
        boolean needsText = gzip || policy.maxBadRows() > 0;
        SourceFormat format = transfer.format();
        if (format == null) {
            format = needsText || !RowEncodings.avroServes(input, mappings)
                    ? SourceFormat.NEWLINE_DELIMITED_JSON
                    : SourceFormat.AVRO;
        } else if (format == SourceFormat.AVRO && needsText) {
            throw new UsageException(
                    gzip
                            ? "BigQuery loads no gzip around Avro, which is compressed within; leave out the gzip"
                            : "BigQuery skips bad records of CSV and NDJSON only");
        }
        boolean compressed =
                transfer.compression() == null ? transfer.format() == null || format == SourceFormat.AVRO : gzip;
        return new ShardFormat(format, compressed, RowEncodings.of(input, mappings, format, compressed));
    }

    /// Starts what the first shard would have to wait for.
    public void warmUp(JobContext context) {
        if (format == SourceFormat.AVRO && compressed) {
            ZstandardWarmUp.start(context);
        }
    }

    /// Whether BigQuery reads one file on many workers.
    boolean isSplittable() {
        return format == SourceFormat.AVRO || (format == SourceFormat.NEWLINE_DELIMITED_JSON && !compressed);
    }

    String extension() {
        String gzip = compressed ? ".gz" : "";
        return switch (format) {
            case AVRO -> ".avro";
            case NEWLINE_DELIMITED_JSON -> ".ndjson" + gzip;
            case CSV -> ".csv" + gzip;
        };
    }

    /// How a load job has to read the shards.
    public Json<JobConfigurationLoad> loadJob(TableSchema columns, boolean ignoreUnknown, JobPolicy policy) {
        var load = new JobConfigurationLoad()
                .setSourceFormat(format.name())
                .setSchema(columns)
                .setCreateDisposition("CREATE_NEVER")
                .setWriteDisposition("WRITE_APPEND");
        Integer maxBadRecords = policy.maxBadRows() > 0 ? policy.maxBadRows() : null;
        return Json.of(
                JobConfigurationLoad.class,
                switch (format) {
                    case AVRO ->
                        load.setUseAvroLogicalTypes(true).setDecimalTargetTypes(List.of("NUMERIC", "BIGNUMERIC"));
                    case NEWLINE_DELIMITED_JSON ->
                        load.setMaxBadRecords(maxBadRecords).setIgnoreUnknownValues(ignoreUnknown);
                    case CSV ->
                        load.setMaxBadRecords(maxBadRecords)
                                .setAllowQuotedNewlines(true)
                                .setPreserveAsciiControlCharacters(true);
                });
    }
}
