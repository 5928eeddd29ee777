package dev.millrace.bench.kernel;

import dev.millrace.bench.input.Input;
import dev.millrace.core.batch.Batch;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/// CSV in memory, read in slices of the size that the engine uses.
final class SlicedCsv {
    private final byte[] text;
    private final Schema schema;
    private final JobContext context = new JobContext(Resources.defaults(), Log.NONE);
    private final List<Chunk> slices = new ArrayList<>();

    SlicedCsv(byte[] text, Schema schema) {
        this.text = text;
        this.schema = schema;
        for (int start = 0; start < text.length; start += Resources.DEFAULT_SLICE_BYTES) {
            slices.add(new Slice(start, Math.min(text.length, start + Resources.DEFAULT_SLICE_BYTES)));
        }
    }

    static Schema declaredSchema(Input input) {
        return Schema.parse(input.shape().schema());
    }

    /// Keeps every field as the bytes that it is.
    static Schema binarySchema(Input input) {
        return new Schema(input.shape().columns().stream()
                .map(column -> new Field(column.name(), DataType.BINARY, false))
                .toList());
    }

    Supplier<ChunkParser> parsers() {
        return FileType.parse("csv").input(ReadOptions.of(schema), "").open(schema, context);
    }

    /// Reads all the text, as one object, and returns the number of rows.
    long countRows(ChunkParser parser) {
        long rows = 0;
        for (Chunk slice : slices) {
            rows += parse(parser, slice).rows();
        }
        return rows;
    }

    /// Each batch gets a parser of its own, since a parser reuses its batch.
    List<Batch> batches() {
        Supplier<ChunkParser> parsers = parsers();
        return slices.stream().map(slice -> parse(parsers.get(), slice)).toList();
    }

    private static Batch parse(ChunkParser parser, Chunk slice) {
        parser.claim("sample", slice);
        return parser.parse();
    }

    private final class Slice implements Chunk {
        private final int start;
        private final int end;

        Slice(int start, int end) {
            this.start = start;
            this.end = end;
        }

        @Override
        public int length() {
            return end - start;
        }

        @Override
        public boolean isLast() {
            return end == text.length;
        }

        @Override
        public void moveTo(byte[] target, int offset) {
            System.arraycopy(text, start, target, offset, length());
        }
    }
}
