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
        zigzag(values, heads, rows);
        long allBits = Varints.allBits(heads, rows);
        if (allBits >>> HEAD_BITS == 0) {
            Varints.toWords(heads, rows, allBits);
            return false;
        }
        split(heads, tail.reserve(rows), rows);
        return true;
    }

    private static void zigzag(long[] values, long[] heads, int rows) {
        for (int row = 0; row < rows; row++) {
            heads[row] = Varints.zigzag(values[row]);
        }
    }

    private static void split(long[] heads, long[] tails, int rows) {
        for (int row = 0; row < rows; row++) {
            long bits = heads[row];
            long low = bits & ((1L << HEAD_BITS) - 1);
            long high = bits >>> HEAD_BITS;
            heads[row] = high == 0 ? Varints.word(low) : Varints.unfinishedWord(low, HEAD_BYTES);
            tails[row] = high == 0 ? Piece.NOTHING : Varints.word(high);
        }
    }
}
