package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.type.Schema;
import java.io.IOException;

/// Parquet as an output format: flat columns in version 1 pages, which every reader knows.
///
/// @param timestampDigits the most digits after the second that instants are stored with. One with more is an error.
public record ParquetOutput(Compression compression, int timestampDigits) implements ContainerFormat {
    public static final ParquetOutput DEFAULT = new ParquetOutput(Compression.SNAPPY);

    /// How pages are compressed.
    public enum Compression {
        SNAPPY,
        ZSTD,
        GZIP,
        NONE
    }

    public ParquetOutput(Compression compression) {
        this(compression, Leaf.NANO_DIGITS);
    }

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return new ParquetFormatter(Leaf.of(schema, timestampDigits), () -> {});
    }

    @Override
    public Formatter newFormatter(Schema schema, JobContext context) {
        Backlog backlog = context.get(new Backlog.Key(schema, this));
        return new ParquetFormatter(backlog.leaves(), backlog::workOff);
    }

    @Override
    public Container newContainer(Schema schema, JobContext context, ByteSink out) {
        return ParquetFile.start(context.get(new Backlog.Key(schema, this)), out);
    }

    @Override
    public Container reopen(Saved checkpoint, Schema schema, JobContext context, ByteSink out) {
        return ParquetFile.reopen(context.get(new Backlog.Key(schema, this)), out, checkpoint);
    }

    @Override
    public boolean hasColumns(ObjectReader file, long size, Schema schema) throws IOException {
        return new Footer(Leaf.of(schema, timestampDigits), new FooterSpace(0)).agreesWith(file, size);
    }
}
