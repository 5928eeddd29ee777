package dev.millrace.formats.parquet.write;

import dev.millrace.core.bytes.Words;

/// Reads the frames in which batches reach their file.
///
/// A frame is `int`s for its length, its rows and the start of each column's piece and the end of the last, and then
/// the pieces. The piece of a nullable column starts with a byte that tells whether it has nulls; if so, a byte for
/// each row follows, which is 0 for a null and else 1. The rest of a piece is its values, in their [Layout].
final class Frames {
    static final int LENGTH = 0;
    static final int ROWS = Integer.BYTES;
    static final byte NO_NULLS = 0;
    static final byte HAS_NULLS = 1;

    private Frames() {}

    /// Where a frame notes the start of a column's piece.
    static int entry(int column) {
        return (2 + column) * Integer.BYTES;
    }

    static int next(byte[] data, int frame) {
        return frame + Words.getInt(data, frame + LENGTH);
    }

    static int rows(byte[] data, int frame) {
        return Words.getInt(data, frame + ROWS);
    }

    /// Where a column's piece starts, and so where that of the column before it ends.
    static int piece(byte[] data, int frame, int column) {
        return frame + Words.getInt(data, frame + entry(column));
    }
}
