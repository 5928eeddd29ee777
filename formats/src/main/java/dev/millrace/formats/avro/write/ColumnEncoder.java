package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import java.util.List;

/// Encodes the values of one column as one or two pieces, for one thread.
abstract class ColumnEncoder {
    /// The cells of a nullable column start with the number of their branch of a union, as a varint.
    private static final long NULL_BRANCH = Piece.word(0, 1);

    private static final long VALUE_BRANCH = 2;

    /// What the first piece may hold of a value, since a branch may have to go before it.
    static final int HEAD_BYTES = Piece.MAX_WORD_BYTES - 1;

    final Piece head = new Piece();
    final Piece tail = new Piece();

    /// Adds the column's pieces, which are valid until the next call and for as long as the column is.
    final void encode(Column column, int rows, boolean nullable, List<Piece> pieces) {
        boolean hasTail = fill(column, rows);
        if (nullable) {
            long[] words = head.words;
            for (int row = 0; row < rows; row++) {
                words[row] = Piece.prefixed(words[row], VALUE_BRANCH);
            }
            head.setNulls(column, rows, NULL_BRANCH);
        }
        pieces.add(head);
        if (hasTail) {
            tail.setNulls(column, rows, Piece.NOTHING);
            pieces.add(tail);
        }
    }

    /// Fills [#head], and returns whether [#tail] was needed too. The words of null rows may be anything.
    abstract boolean fill(Column column, int rows);
}
