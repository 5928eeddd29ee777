package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.type.Schema;
import java.io.IOException;

/// Parquet as an output format: flat columns in version 1 pages, which every reader knows.
public record ParquetOutput(Compression compression) implements ContainerFormat {
    public static final ParquetOutput DEFAULT = new ParquetOutput(Compression.SNAPPY);

    /// How pages are compressed.
    public enum Compression {
        SNAPPY,
        ZSTD,
        GZIP,
        NONE
    }

    @Override
    public String name() {
        return "Parquet";
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return new ParquetFormatter(Leaf.of(schema), () -> {});
    }

    @Override
    public Formatter newFormatter(Schema schema, JobContext context) {
        Backlog backlog = context.get(new Backlog.Key(schema, compression));
        return new ParquetFormatter(backlog.leaves(), backlog::workOff);
    }

    @Override
    public Container newContainer(Schema schema, JobContext context, ByteSink out) {
        return new ParquetFile(context.get(new Backlog.Key(schema, compression)), out);
    }

    @Override
    public boolean hasColumns(ObjectReader file, long size, Schema schema) throws IOException {
        return new Footer(Leaf.of(schema)).agreesWith(file, size);
    }
}
