package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;

/// Copies DuckDB's chunks into a batch, for one thread. Each loop is a method of its own, so that it is compiled early.
final class ChunkReader {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final Batch batch;
    private final ByteOutput text = new ByteOutput();
    private final byte[] bytes = new byte[Api.CHUNK_ROWS];
    private final short[] shorts = new short[Api.CHUNK_ROWS];
    private final int[] ints = new int[Api.CHUNK_ROWS];
    private final float[] floats = new float[Api.CHUNK_ROWS];
    private final long[] words = new long[2 * Api.CHUNK_ROWS];
    private final Strings strings = new Strings();

    /// @param schema has the types that the chunks hold
    ChunkReader(Schema schema) {
        this.batch = new Batch(schema);
    }

    static int rows(long chunk) {
        return (int) Api.DATA_CHUNK_GET_SIZE.call(chunk);
    }

    /// The rows of all the chunks, valid until the next call.
    Batch read(long... chunks) {
        int total = 0;
        for (long chunk : chunks) {
            total += rows(chunk);
        }
        batch.reset(total);
        text.clear();
        int at = 0;
        for (long chunk : chunks) {
            int count = rows(chunk);
            for (int index = 0; index < batch.schema().size(); index++) {
                long vector = Api.DATA_CHUNK_GET_VECTOR.call(chunk, index);
                read(vector, count, batch.schema().field(index).type(), batch.column(index), at);
            }
            at += count;
        }
        return batch;
    }

    private void read(long vector, int count, DataType type, Column column, int at) {
        long validity = Api.VECTOR_GET_VALIDITY.call(vector);
        if (validity != 0) {
            Memory.read(validity, JAVA_LONG, words, 0, Math.ceilDiv(count, Long.SIZE));
            nulls(words, count, column, at);
        }
        long data = Api.VECTOR_GET_DATA.call(vector);
        switch (column) {
            case LongColumn longs -> integers(data, count, type, longs.values(), at);
            case BytesColumn spans -> strings.read(data, count, spans, at, text);
            case DoubleColumn doubles -> floats(data, count, DuckTypes.width(type), doubles.values(), at);
            case InstantColumn instants -> {
                Memory.read(data, JAVA_LONG, words, 0, count);
                if (DuckTypes.countsNanos((DataType.DateTime) type)) {
                    nanos(words, count, instants.seconds(), instants.nanos(), at);
                } else {
                    micros(words, count, instants.seconds(), instants.nanos(), at);
                }
            }
            case Int128Column wide -> {
                Memory.read(data, JAVA_LONG, words, 0, 2 * count);
                pairs(words, count, type instanceof DataType.Uuid ? Long.MIN_VALUE : 0, wide.lows(), wide.highs(), at);
            }
        }
    }

    private void integers(long data, int count, DataType type, long[] out, int at) {
        long mask = type instanceof DataType.Int integer && !integer.signed() ? integer.max() : -1;
        switch (DuckTypes.width(type)) {
            case Byte.BYTES -> {
                Memory.read(data, JAVA_BYTE, bytes, 0, count);
                widen(bytes, count, mask, out, at);
            }
            case Short.BYTES -> {
                Memory.read(data, JAVA_SHORT, shorts, 0, count);
                widen(shorts, count, mask, out, at);
            }
            case Integer.BYTES -> {
                Memory.read(data, JAVA_INT, ints, 0, count);
                widen(ints, count, mask, out, at);
            }
            default -> Memory.read(data, JAVA_LONG, out, at, count);
        }
    }

    private void floats(long data, int count, int width, double[] out, int at) {
        if (width == Float.BYTES) {
            Memory.read(data, JAVA_FLOAT, floats, 0, count);
            widen(floats, count, out, at);
        } else {
            Memory.read(data, JAVA_DOUBLE, out, at, count);
        }
    }

    private static void nulls(long[] validity, int count, Column column, int at) {
        for (int first = 0; first < count; first += Long.SIZE) {
            for (long nulls = ~validity[first / Long.SIZE]; nulls != 0; nulls &= nulls - 1) {
                int row = first + Long.numberOfTrailingZeros(nulls);
                if (row < count) {
                    column.setNull(at + row);
                }
            }
        }
    }

    private static void widen(byte[] values, int count, long mask, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[i] & mask;
        }
    }

    private static void widen(short[] values, int count, long mask, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[i] & mask;
        }
    }

    private static void widen(int[] values, int count, long mask, long[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[i] & mask;
        }
    }

    private static void widen(float[] values, int count, double[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = values[i];
        }
    }

    private static void micros(long[] values, int count, long[] seconds, int[] nanos, int at) {
        for (int i = 0; i < count; i++) {
            seconds[at + i] = Math.floorDiv(values[i], MICROS_PER_SECOND);
            nanos[at + i] = (int) Math.floorMod(values[i], MICROS_PER_SECOND) * 1000;
        }
    }

    private static void nanos(long[] values, int count, long[] seconds, int[] nanos, int at) {
        for (int i = 0; i < count; i++) {
            seconds[at + i] = Math.floorDiv(values[i], NANOS_PER_SECOND);
            nanos[at + i] = (int) Math.floorMod(values[i], NANOS_PER_SECOND);
        }
    }

    private static void pairs(long[] values, int count, long flip, long[] lows, long[] highs, int at) {
        for (int i = 0; i < count; i++) {
            lows[at + i] = values[2 * i];
            highs[at + i] = values[2 * i + 1] ^ flip;
        }
    }
}
