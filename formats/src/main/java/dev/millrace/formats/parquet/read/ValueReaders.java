package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.PowersOfTen;
import dev.millrace.formats.value.StoredDecimals;

/// The readers of numbers and strings.
final class ValueReaders {
    private ValueReaders() {}

    static ValueReader integers(DataType.Int type) {
        if (type.bits() == Long.SIZE) {
            return ValueReaders::int64;
        }
        if (type.bits() == Integer.SIZE) {
            return type.signed() ? ValueReaders::int32 : ValueReaders::uint32;
        }
        return within(type.min(), type.max(), "is out of range for " + type);
    }

    /// For those that are stored as integers.
    static ValueReader decimals(DataType.Decimal type) {
        long max = PowersOfTen.of(Math.min(type.precision(), PowersOfTen.MAX_EXPONENT)) - 1;
        return within(-max, max, "has too many digits for " + type);
    }

    static ValueReader decimalBytes(DataType.Decimal type) {
        var decimals = new StoredDecimals(type);
        return (values, from, count, column, at) -> {
            for (int i = 0; i < count; i++) {
                if (!decimals.read(values.data(), values.start(from + i), values.end(from + i), column, at + i)) {
                    throw new Flaw("a stored value has no bytes, or too many digits for " + type);
                }
            }
        };
    }

    /// Reads signed integers of either width.
    ///
    /// @param problem what to say of one outside the bounds
    static ValueReader within(long min, long max, String problem) {
        return (values, from, count, column, at) -> {
            if (values.width() == Integer.BYTES) {
                int32(values, from, count, column, at);
            } else {
                int64(values, from, count, column, at);
            }
            requireRange(((LongColumn) column).values(), at, count, min, max, problem);
        };
    }

    static void requireRange(long[] values, int at, int count, long min, long max, String problem) {
        for (int row = at; row < at + count; row++) {
            if (values[row] < min || values[row] > max) {
                throw new Flaw("the stored value " + values[row] + " " + problem);
            }
        }
    }

    static void int32(Values values, int from, int count, Column column, int at) {
        byte[] data = values.data();
        int start = values.start(from);
        long[] out = ((LongColumn) column).values();
        for (int i = 0; i < count; i++) {
            out[at + i] = Words.getInt(data, start + i * Integer.BYTES);
        }
    }

    private static void uint32(Values values, int from, int count, Column column, int at) {
        byte[] data = values.data();
        int start = values.start(from);
        long[] out = ((LongColumn) column).values();
        for (int i = 0; i < count; i++) {
            out[at + i] = Integer.toUnsignedLong(Words.getInt(data, start + i * Integer.BYTES));
        }
    }

    static void int64(Values values, int from, int count, Column column, int at) {
        values.buffer(from, count).asLongBuffer().get(((LongColumn) column).values(), at, count);
    }

    static void float16(Values values, int from, int count, Column column, int at) {
        double[] out = ((DoubleColumn) column).values();
        for (int i = 0; i < count; i++) {
            out[at + i] = Float.float16ToFloat((short) Words.getInt(values.data(), values.start(from + i)));
        }
    }

    static void float32(Values values, int from, int count, Column column, int at) {
        byte[] data = values.data();
        int start = values.start(from);
        double[] out = ((DoubleColumn) column).values();
        for (int i = 0; i < count; i++) {
            out[at + i] = Float.intBitsToFloat(Words.getInt(data, start + i * Float.BYTES));
        }
    }

    static void float64(Values values, int from, int count, Column column, int at) {
        values.buffer(from, count).asDoubleBuffer().get(((DoubleColumn) column).values(), at, count);
    }

    static void uuid(Values values, int from, int count, Column column, int at) {
        var halves = (Int128Column) column;
        for (int i = 0; i < count; i++) {
            int start = values.start(from + i);
            halves.highs()[at + i] = Long.reverseBytes(Words.getLong(values.data(), start));
            halves.lows()[at + i] = Long.reverseBytes(Words.getLong(values.data(), start + Long.BYTES));
        }
    }

    static void binary(Values values, int from, int count, Column column, int at) {
        var spans = (BytesColumn) column;
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        spans.setData(values.data());
        for (int i = 0; i < count; i++) {
            starts[at + i] = values.start(from + i);
            ends[at + i] = values.end(from + i);
        }
    }

    static void text(Values values, int from, int count, Column column, int at) {
        binary(values, from, count, column, at);
        requireUtf8((BytesColumn) column, at, count);
    }

    private static void requireUtf8(BytesColumn spans, int at, int count) {
        byte[] data = spans.data();
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        for (int row = at; row < at + count; row++) {
            if (!Utf8.isValid(data, starts[row], ends[row])) {
                throw new Flaw(
                        Messages.quote(data, starts[row], ends[row]) + " is not valid UTF-8; declare it as Binary");
            }
        }
    }
}
