package dev.millrace.formats.avro.write;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import java.util.List;

/// The encoded rows of one batch, as the pieces that each is joined from.
final class BlockRows {
    private static final int SHORT_SPAN_BYTES = 2 * Long.BYTES;

    private final Piece[] pieces;

    BlockRows(List<Piece> pieces) {
        this.pieces = pieces.toArray(Piece[]::new);
    }

    /// The number of bytes in the rows from `from` up to `to`.
    long size(int from, int to) {
        long size = 0;
        for (Piece piece : pieces) {
            size += piece.size(from, to);
        }
        return size;
    }

    /// Appends those rows, whose [#size] is given.
    void write(int from, int to, int size, ByteOutput out) {
        byte[] block = out.reserve(size);
        int at = out.size();
        for (int row = from; row < to; row++) {
            at = putRow(pieces, row, block, at);
        }
        out.setSize(at);
    }

    /// Whole words are written. What runs over the end of a piece is covered by the next.
    private static int putRow(Piece[] pieces, int row, byte[] block, int rowStart) {
        int at = rowStart;
        for (Piece piece : pieces) {
            long word = piece.words[row];
            Words.putLong(block, at, word);
            at += Piece.length(word);
            byte[] data = piece.data;
            if (data != null) {
                int start = piece.starts[row];
                int length = piece.ends[row] - start;
                copy(data, start, length, block, at);
                at += length;
            }
        }
        return at;
    }

    /// Short spans are copied as two words whatever their length, which saves a call and its branches.
    private static void copy(byte[] data, int start, int length, byte[] block, int at) {
        if (length <= SHORT_SPAN_BYTES) {
            Words.putLong(block, at, Words.getLong(data, start));
            Words.putLong(block, at + Long.BYTES, Words.getLong(data, start + Long.BYTES));
        } else {
            System.arraycopy(data, start, block, at, length);
        }
    }
}
