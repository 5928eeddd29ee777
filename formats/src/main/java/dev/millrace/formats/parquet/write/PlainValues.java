package dev.millrace.formats.parquet.write;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import java.time.Instant;

/// Appends the values of a column without nulls, as their [Layout] has them.
@FunctionalInterface
interface PlainValues {
    long NANOS_PER_SECOND = 1_000_000_000;

    void write(Column column, int count, ByteOutput out);

    /// Makes `count` values of `width` bytes a part of `out`, and returns where they start.
    private static int extend(ByteOutput out, int count, int width) {
        int start = out.size();
        out.reserve(Math.multiplyExact(count, width));
        out.setSize(start + count * width);
        return start;
    }

    static void booleans(Column column, int count, ByteOutput out) {
        long[] values = ((LongColumn) column).values();
        int start = extend(out, count, 1);
        byte[] data = out.array();
        for (int i = 0; i < count; i++) {
            data[start + i] = (byte) values[i];
        }
    }

    static void ints(Column column, int count, ByteOutput out) {
        long[] values = ((LongColumn) column).values();
        int start = extend(out, count, Integer.BYTES);
        byte[] data = out.array();
        for (int i = 0; i < count; i++) {
            Words.putInt(data, start + i * Integer.BYTES, (int) values[i]);
        }
    }

    static void longs(Column column, int count, ByteOutput out) {
        long[] values = ((LongColumn) column).values();
        int start = extend(out, count, Long.BYTES);
        byte[] data = out.array();
        for (int i = 0; i < count; i++) {
            Words.putLong(data, start + i * Long.BYTES, values[i]);
        }
    }

    static void floats(Column column, int count, ByteOutput out) {
        double[] values = ((DoubleColumn) column).values();
        int start = extend(out, count, Float.BYTES);
        byte[] data = out.array();
        for (int i = 0; i < count; i++) {
            Words.putInt(data, start + i * Float.BYTES, Float.floatToRawIntBits((float) values[i]));
        }
    }

    static void doubles(Column column, int count, ByteOutput out) {
        double[] values = ((DoubleColumn) column).values();
        int start = extend(out, count, Double.BYTES);
        byte[] data = out.array();
        for (int i = 0; i < count; i++) {
            Words.putLong(data, start + i * Double.BYTES, Double.doubleToRawLongBits(values[i]));
        }
    }

    /// Unlike the other numbers, these are big-endian.
    static void int128s(Column column, int count, ByteOutput out) {
        var halves = (Int128Column) column;
        int at = extend(out, count, 2 * Long.BYTES);
        for (int i = 0; i < count; i++, at += 2 * Long.BYTES) {
            Words.putLong(out.array(), at, Long.reverseBytes(halves.highs()[i]));
            Words.putLong(out.array(), at + Long.BYTES, Long.reverseBytes(halves.lows()[i]));
        }
    }

    static void byteArrays(Column column, int count, ByteOutput out) {
        var spans = (BytesColumn) column;
        byte[] source = spans.data();
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        long total = (long) count * Integer.BYTES;
        for (int i = 0; i < count; i++) {
            total += ends[i] - starts[i];
        }
        int at = extend(out, Math.toIntExact(total), 1);
        byte[] data = out.array();
        for (int i = 0; i < count; i++) {
            int start = starts[i];
            int length = ends[i] - start;
            Words.putInt(data, at, length);
            at += Integer.BYTES;
            if (length <= 2 * Long.BYTES) { // Both arrays are padded, and two words cost less than a call.
                Words.putLong(data, at, Words.getLong(source, start));
                Words.putLong(data, at + Long.BYTES, Words.getLong(source, start + Long.BYTES));
            } else {
                System.arraycopy(source, start, data, at, length);
            }
            at += length;
        }
    }

    static PlainValues times(long nanosPerUnit) {
        return (column, count, out) -> {
            long[] nanos = ((LongColumn) column).values();
            int start = extend(out, count, Long.BYTES);
            for (int i = 0; i < count; i++) {
                Words.putLong(out.array(), start + i * Long.BYTES, nanos[i] / nanosPerUnit);
            }
        };
    }

    /// @param name the column's, for the error if an instant cannot be counted in these units
    static PlainValues instants(long unitsPerSecond, String name) {
        int nanosPerUnit = (int) (NANOS_PER_SECOND / unitsPerSecond);
        return (column, count, out) -> {
            long[] seconds = ((InstantColumn) column).seconds();
            int[] nanos = ((InstantColumn) column).nanos();
            int start = extend(out, count, Long.BYTES);
            for (int i = 0; i < count; i++) {
                int fraction = nanos[i] / nanosPerUnit;
                if (fraction * nanosPerUnit != nanos[i]) {
                    throw refusal(name, seconds[i], nanos[i], "has more digits than timestamp_unit keeps");
                }
                try {
                    long units = Math.addExact(Math.multiplyExact(seconds[i], unitsPerSecond), fraction);
                    Words.putLong(out.array(), start + i * Long.BYTES, units);
                } catch (ArithmeticException _) {
                    throw refusal(
                            name,
                            seconds[i],
                            nanos[i],
                            "is outside the years 1677 to 2262 that Parquet can count in nanoseconds;"
                                    + " declare at most 6 digits after the second, or in a config set timestamp_unit");
                }
            }
        };
    }

    private static JobException refusal(String name, long seconds, int nanos, String problem) {
        return new JobException("cannot write column " + Messages.quote(name) + ": "
                + Instant.ofEpochSecond(seconds, nanos) + " " + problem);
    }
}
