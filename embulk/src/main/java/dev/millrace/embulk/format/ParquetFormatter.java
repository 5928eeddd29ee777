package dev.millrace.embulk.format;

import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.formats.parquet.write.ParquetOutput;
import dev.millrace.formats.parquet.write.ParquetOutput.Compression;
import java.util.List;
import java.util.Map;

/// `formatter: {type: parquet}`.
final class ParquetFormatter implements FormatterPlugin {
    private static final Map<String, Compression> CODECS = Map.of(
            "snappy", Compression.SNAPPY,
            "zstd", Compression.ZSTD,
            "gzip", Compression.GZIP,
            "none", Compression.NONE,
            "uncompressed", Compression.NONE);
    private static final Map<String, Integer> UNIT_DIGITS = Map.of("millis", 3, "micros", 6, "nanos", 9);

    @Override
    public Configured configure(Section options, Schema schema) {
        var format = new ParquetOutput(
                options.find("compression_codec")
                        .map(value -> value.choice(CODECS))
                        .orElse(ParquetOutput.DEFAULT.compression()),
                options.find("timestamp_unit")
                        .map(value -> value.choice(UNIT_DIGITS))
                        .orElse(ParquetOutput.DEFAULT.timestampDigits()));
        return new Configured(format, List.of());
    }
}
