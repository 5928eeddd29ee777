package dev.millrace.core.fetch;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Chunk;

/// Joins an object's chunks back into a stream, for a decoder.
final class ChunkInputStream extends BlockInputStream {
    private final ChunkStream chunks;
    private final ByteOutput buffer = new ByteOutput();
    private int position;
    private boolean last;

    ChunkInputStream(ChunkStream chunks) {
        this.chunks = chunks;
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) {
        while (position == buffer.size()) {
            if (last) {
                return -1;
            }
            Chunk chunk = chunks.next();
            buffer.clear();
            chunk.moveTo(buffer.reserve(chunk.length()), 0);
            buffer.setSize(chunk.length());
            position = 0;
            last = chunk.isLast();
        }
        int count = Math.min(limit, buffer.size() - position);
        System.arraycopy(buffer.array(), position, target, start, count);
        position += count;
        return count;
    }
}
