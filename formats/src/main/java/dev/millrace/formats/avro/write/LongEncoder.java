package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;

/// Encodes integers as varints.
final class LongEncoder extends ColumnEncoder {
    private static final int HEAD_BITS = HEAD_BYTES * Varints.BITS_PER_BYTE;

    @Override
    boolean fill(Column column, int rows) {
        long[] values = ((LongColumn) column).values();
        long[] heads = head.reserve(rows);
        if (allBits(values, rows) >>> HEAD_BITS == 0) {
            fillShort(values, heads, rows);
            return false;
        }
        fillLong(values, heads, tail.reserve(rows), rows);
        return true;
    }

    private static long allBits(long[] values, int rows) {
        long bits = 0;
        for (int row = 0; row < rows; row++) {
            bits |= Varints.zigzag(values[row]);
        }
        return bits;
    }

    private static void fillShort(long[] values, long[] heads, int rows) {
        for (int row = 0; row < rows; row++) {
            heads[row] = Varints.word(Varints.zigzag(values[row]));
        }
    }

    private static void fillLong(long[] values, long[] heads, long[] tails, int rows) {
        for (int row = 0; row < rows; row++) {
            long bits = Varints.zigzag(values[row]);
            long low = bits & ((1L << HEAD_BITS) - 1);
            long high = bits >>> HEAD_BITS;
            heads[row] = high == 0 ? Varints.word(low) : Varints.unfinishedWord(low, HEAD_BYTES);
            tails[row] = high == 0 ? Piece.NOTHING : Varints.word(high);
        }
    }
}
