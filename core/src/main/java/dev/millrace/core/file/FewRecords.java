package dev.millrace.core.file;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.fetch.ChunkStream;
import dev.millrace.core.format.Chunk;
import java.util.function.UnaryOperator;

/// Cuts chunks so that none holds too many records. A record of two bytes takes a cell in each column of a batch, so
/// where records may leave out columns, the size of a chunk alone does not bound the memory for it.
final class FewRecords implements ChunkStream {
    /// With fewer columns, a batch is small enough whatever the records.
    private static final int MIN_COLUMNS = 64;

    private static final int MAX_CELLS = 1 << 20;

    private final ChunkStream whole;
    private final int maxRecords;
    private byte[] data = new byte[0];
    private int position;
    private int length;
    private boolean last;

    private FewRecords(ChunkStream whole, int maxRecords) {
        this.whole = whole;
        this.maxRecords = maxRecords;
    }

    static UnaryOperator<ChunkStream> ifNeeded(boolean mayOmitColumns, int columns) {
        return chunks ->
                mayOmitColumns && columns >= MIN_COLUMNS ? new FewRecords(chunks, MAX_CELLS / columns) : chunks;
    }

    @Override
    public Chunk next() {
        if (position == length) {
            Chunk chunk = whole.next();
            position = 0;
            length = chunk.length();
            last = chunk.isLast();
            data = new byte[length + Words.PADDING];
            chunk.moveTo(data, 0);
        }
        int start = position;
        // Each record has a line end or a brace.
        for (int records = 0; position < length && records < maxRecords; position += Long.BYTES) {
            long word = Words.getLong(data, position);
            records += Long.bitCount(Words.equalBytes(word, '\n' * Words.EACH_BYTE)
                    | Words.equalBytes(word, '\r' * Words.EACH_BYTE)
                    | Words.equalBytes(word, '{' * Words.EACH_BYTE));
        }
        position = Math.min(position, length);
        return new Piece(data, start, position - start, last && position == length);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Piece(byte[] data, int start, int length, boolean isLast) implements Chunk {
        @Override
        public void moveTo(byte[] target, int offset) {
            System.arraycopy(data, start, target, offset, length);
        }
    }
}
