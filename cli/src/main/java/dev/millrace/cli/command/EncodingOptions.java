package dev.millrace.cli.command;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.formats.parquet.write.ParquetOutput;
import java.util.Optional;
import java.util.function.Supplier;

/// The options of the format that `copy` writes files in.
final class EncodingOptions {
    private final Supplier<Optional<ParquetOutput.Compression>> compression;

    EncodingOptions(Arguments arguments) {
        compression = arguments.option(
                "--parquet-compression CODEC",
                ParquetOutput.Compression.class,
                "snappy (the default), zstd, gzip or none.");
    }

    Encoding encoding(FileType type) {
        OutputFormat format = type.output("with --to, name");
        if (format instanceof ParquetOutput) {
            format = compression.get().map(ParquetOutput::new).orElse(ParquetOutput.DEFAULT);
        } else {
            refuseAny();
        }
        return new Encoding(format, type.codecs());
    }

    /// For a destination that has no use for these options.
    void refuseAny() {
        if (compression.get().isPresent()) {
            throw new UsageException("--parquet-compression is for Parquet files only");
        }
    }
}
