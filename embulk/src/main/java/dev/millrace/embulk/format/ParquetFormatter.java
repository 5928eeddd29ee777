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

    @Override
    public Configured configure(Section options, Schema schema) {
        ParquetOutput format = options.find("compression_codec")
                .map(value -> new ParquetOutput(value.choice(CODECS)))
                .orElse(ParquetOutput.DEFAULT);
        return new Configured(format, List.of());
    }
}
