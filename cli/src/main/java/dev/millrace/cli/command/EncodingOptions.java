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
    private boolean applied;

    EncodingOptions(Arguments arguments) {
        compression = arguments.option(
                "--parquet-compression CODEC",
                ParquetOutput.Compression.class,
                "snappy (the default), zstd, gzip or none.");
    }

    Encoding encoding(FileType type) {
        OutputFormat format = type.output("with --to, name");
        if (compression.get().isPresent() && format instanceof ParquetOutput) {
            format = new ParquetOutput(compression.get().orElseThrow());
            applied = true;
        }
        return new Encoding(format, type.codecs());
    }

    /// Refuses an option that the destination had no use for.
    void requireApplied() {
        if (compression.get().isPresent() && !applied) {
            throw new UsageException("--parquet-compression is for Parquet files only");
        }
    }
}
