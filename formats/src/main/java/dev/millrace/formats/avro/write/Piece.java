package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import org.jspecify.annotations.Nullable;

/// One stretch of every row of a batch: up to seven bytes that are ready in a word, and then maybe a span to copy.
///
/// Whatever depends on a column's type or on null is settled in loops over one column, which have no branch and run on
/// vectors. What is left for [BlockRows] is to join the pieces.
final class Piece {
    static final int MAX_WORD_BYTES = 7;

    /// No bytes at all.
    static final long NOTHING = 0;

    private static final int LENGTH_SHIFT = Byte.SIZE * MAX_WORD_BYTES;

    long[] words = new long[0];

    /// Null if the piece has no spans.
    byte @Nullable [] data;

    int[] starts = new int[0];
    int[] ends = new int[0];

    /// Packs bytes, the first of them lowest, under their number.
    static long word(long bytes, long length) {
        return bytes | (length << LENGTH_SHIFT);
    }

    static int length(long word) {
        return (int) (word >>> LENGTH_SHIFT);
    }

    /// Puts a byte before those of a word that has room for it.
    static long prefixed(long word, long first) {
        return (word << Byte.SIZE) | first | (((word >>> LENGTH_SHIFT) + 1) << LENGTH_SHIFT);
    }

    /// Returns the words, with room for `rows`.
    long[] reserve(int rows) {
        if (words.length < rows) {
            words = new long[rows + rows / 8];
        }
        return words;
    }

    /// Gives the rows that are null in the column this word instead of their own.
    void setNulls(Column column, int rows, long word) {
        if (column.hasNulls()) {
            for (int row = 0; row < rows; row++) {
                words[row] ^= (words[row] ^ word) & -(column.isNull(row) ? 1L : 0L);
            }
        }
    }

    /// The number of bytes that the rows from `from` up to `to` have in this piece.
    long size(int from, int to) {
        long size = 0;
        for (int row = from; row < to; row++) {
            size += words[row] >>> LENGTH_SHIFT;
        }
        if (data != null) {
            for (int row = from; row < to; row++) {
                size += ends[row] - starts[row];
            }
        }
        return size;
    }
}
