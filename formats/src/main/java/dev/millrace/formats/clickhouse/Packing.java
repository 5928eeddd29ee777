package dev.millrace.formats.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.util.Arrays;

/// Appends stored values as Native and RowBinary lay them out.
final class Packing {
    static final int VARINT_BITS = 7;
    static final int VARINT_MORE = 1 << VARINT_BITS;

    private Packing() {}

    static void varint(int value, ByteOutput out) {
        int rest = value;
        for (; rest >= VARINT_MORE; rest >>>= VARINT_BITS) {
            out.write((byte) (rest | VARINT_MORE));
        }
        out.write((byte) rest);
    }

    static void string(String text, ByteOutput out) {
        byte[] bytes = text.getBytes(UTF_8);
        varint(bytes.length, out);
        out.write(bytes);
    }

    static void word(long value, ByteOutput out) {
        Words.putLong(out.reserve(Long.BYTES), out.size(), value);
        out.setSize(out.size() + Long.BYTES);
    }

    static void zeros(int count, ByteOutput out) {
        Arrays.fill(out.reserve(count), out.size(), out.size() + count, (byte) 0);
        out.setSize(out.size() + count);
    }

    /// What stands in for a NULL: zero, or the empty string.
    static void blank(WireType type, ByteOutput out) {
        zeros(Math.max(1, type.width()), out);
    }

    /// Appends the rows from `from` up to `to`, with a blank for each NULL.
    static void values(WireType type, Column column, int from, int to, ByteOutput out) {
        int run = from;
        if (column.hasNulls()) {
            for (int row = from; row < to; row++) {
                if (column.isNull(row)) {
                    present(type, column, run, row, out);
                    blank(type, out);
                    run = row + 1;
                }
            }
        }
        present(type, column, run, to, out);
    }

    private static void present(WireType type, Column column, int from, int to, ByteOutput out) {
        switch (column) {
            case LongColumn longs -> integers(longs.values(), from, to, type.width(), out);
            case DoubleColumn doubles -> floats(doubles.values(), from, to, type.width(), out);
            case Int128Column wide
            when type.layout() == WireType.Layout.UUID -> pairs(wide.highs(), wide.lows(), from, to, out);
            case Int128Column wide -> pairs(wide.lows(), wide.highs(), from, to, out);
            case BytesColumn bytes when type.width() == 0 -> strings(bytes, from, to, out);
            case BytesColumn bytes -> padded(bytes, from, to, type.width(), out);
            case InstantColumn _ -> throw new IllegalArgumentException("instants are stored as ticks");
        }
    }

    /// Each store writes a whole word, of which the next overwrites what is too much.
    static void integers(long[] values, int from, int to, int width, ByteOutput out) {
        byte[] data = out.reserve(Math.multiplyExact(to - from, width));
        int at = out.size();
        for (int row = from; row < to; row++, at += width) {
            Words.putLong(data, at, values[row]);
        }
        out.setSize(at);
    }

    private static void floats(double[] values, int from, int to, int width, ByteOutput out) {
        for (int row = from; row < to; row++) {
            if (width == Float.BYTES) {
                out.writeInt(Float.floatToRawIntBits((float) values[row]));
            } else {
                word(Double.doubleToRawLongBits(values[row]), out);
            }
        }
    }

    private static void pairs(long[] first, long[] second, int from, int to, ByteOutput out) {
        for (int row = from; row < to; row++) {
            word(first[row], out);
            word(second[row], out);
        }
    }

    private static void strings(BytesColumn column, int from, int to, ByteOutput out) {
        byte[] source = column.data();
        int[] starts = column.starts();
        int[] ends = column.ends();
        for (int row = from; row < to; row++) {
            int start = starts[row];
            int length = ends[row] - start;
            if (length <= 2 * Long.BYTES) {
                byte[] data = out.reserve(1 + length);
                int at = out.size();
                data[at] = (byte) length;
                Words.putLong(data, at + 1, Words.getLong(source, start));
                Words.putLong(data, at + 1 + Long.BYTES, Words.getLong(source, start + Long.BYTES));
                out.setSize(at + 1 + length);
            } else {
                varint(length, out);
                out.write(source, start, length);
            }
        }
    }

    private static void padded(BytesColumn column, int from, int to, int width, ByteOutput out) {
        for (int row = from; row < to; row++) {
            int length = column.ends()[row] - column.starts()[row];
            out.write(column.data(), column.starts()[row], length);
            zeros(width - length, out);
        }
    }
}
