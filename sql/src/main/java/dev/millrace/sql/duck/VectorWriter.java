package dev.millrace.sql.duck;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.type.DataType;
import java.time.Instant;

/// Copies columns into DuckDB's vectors, for one thread. Each loop is a method of its own, so that it is compiled
/// early.
final class VectorWriter {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /// The whole seconds that TIMESTAMP_NS holds: 1677-09-22 00:00:00 to 2262-04-11 23:47:16.
    private static final long FIRST_NANO_SECOND = -9_223_286_400L;

    private static final long LAST_NANO_SECOND = Long.MAX_VALUE / NANOS_PER_SECOND;

    private final byte[] bytes = new byte[Api.CHUNK_ROWS];
    private final short[] shorts = new short[Api.CHUNK_ROWS];
    private final int[] ints = new int[Api.CHUNK_ROWS];
    private final float[] floats = new float[Api.CHUNK_ROWS];
    private final long[] words = new long[2 * Api.CHUNK_ROWS];
    private final Strings strings = new Strings();

    /// Fills the vector with the `count` rows from `from` on, which are at most a chunk's.
    void write(DataType type, Column column, int from, int count, long vector) {
        long data = Api.VECTOR_GET_DATA.call(vector);
        switch (column) {
            case LongColumn longs -> integers(longs.values(), from, count, DuckTypes.width(type), data);
            case BytesColumn text -> strings.write(text, from, count, vector, data);
            case DoubleColumn doubles -> floats(doubles.values(), from, count, DuckTypes.width(type), data);
            case InstantColumn instants -> {
                if (DuckTypes.countsNanos((DataType.DateTime) type)) {
                    nanos(instants, from, count);
                } else {
                    micros(instants.seconds(), instants.nanos(), from, count, words);
                }
                Memory.write(words, 0, JAVA_LONG, data, count);
            }
            case Int128Column wide -> {
                // DuckDB flips a UUID's top bit, so that signed order is the order of the text.
                pairs(
                        wide.lows(),
                        wide.highs(),
                        type instanceof DataType.Uuid ? Long.MIN_VALUE : 0,
                        from,
                        count,
                        words);
                Memory.write(words, 0, JAVA_LONG, data, 2 * count);
            }
        }
        if (column.hasNulls()) {
            Api.VECTOR_ENSURE_VALIDITY_WRITABLE.call(vector);
            int length = Math.ceilDiv(count, Long.SIZE);
            for (int word = 0; word < length; word++) {
                int first = word * Long.SIZE;
                words[word] = validity(column, from + first, Math.min(Long.SIZE, count - first));
            }
            Memory.write(words, 0, JAVA_LONG, Api.VECTOR_GET_VALIDITY.call(vector), length);
        }
    }

    private void integers(long[] values, int from, int count, int width, long data) {
        switch (width) {
            case Byte.BYTES -> {
                narrow(values, from, count, bytes);
                Memory.write(bytes, 0, JAVA_BYTE, data, count);
            }
            case Short.BYTES -> {
                narrow(values, from, count, shorts);
                Memory.write(shorts, 0, JAVA_SHORT, data, count);
            }
            case Integer.BYTES -> {
                narrow(values, from, count, ints);
                Memory.write(ints, 0, JAVA_INT, data, count);
            }
            default -> Memory.write(values, from, JAVA_LONG, data, count);
        }
    }

    private void floats(double[] values, int from, int count, int width, long data) {
        if (width == Float.BYTES) {
            narrow(values, from, count, floats);
            Memory.write(floats, 0, JAVA_FLOAT, data, count);
        } else {
            Memory.write(values, from, JAVA_DOUBLE, data, count);
        }
    }

    private static void narrow(long[] values, int from, int count, byte[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (byte) values[from + i];
        }
    }

    private static void narrow(long[] values, int from, int count, short[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (short) values[from + i];
        }
    }

    private static void narrow(long[] values, int from, int count, int[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (int) values[from + i];
        }
    }

    private static void narrow(double[] values, int from, int count, float[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = (float) values[from + i];
        }
    }

    private static void micros(long[] seconds, int[] nanos, int from, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[i] = seconds[from + i] * MICROS_PER_SECOND + nanos[from + i] / 1000;
        }
    }

    private void nanos(InstantColumn column, int from, int count) {
        long[] seconds = column.seconds();
        int[] nanos = column.nanos();
        for (int i = 0; i < count; i++) {
            long second = seconds[from + i];
            long value = second * NANOS_PER_SECOND + nanos[from + i];
            boolean late = second > LAST_NANO_SECOND || (second == LAST_NANO_SECOND && value + 1 < 0);
            if ((second < FIRST_NANO_SECOND || late) && !column.isNull(from + i)) {
                throw new JobException(Instant.ofEpochSecond(second, nanos[from + i])
                        + " is outside 1677-09-22 to 2262-04-11, the range of a query's times with over 6 digits"
                        + " after the second; declare the column as DateTime64(6), or give a sql filter"
                        + " timestamp_precision: 6");
            }
            words[i] = value;
        }
    }

    private static void pairs(long[] lows, long[] highs, long flip, int from, int count, long[] out) {
        for (int i = 0; i < count; i++) {
            out[2 * i] = lows[from + i];
            out[2 * i + 1] = highs[from + i] ^ flip;
        }
    }

    private static long validity(Column column, int from, int count) {
        long nulls = 0;
        for (int i = 0; i < count; i++) {
            nulls |= (column.isNull(from + i) ? 1L : 0L) << i;
        }
        return ~nulls;
    }
}
