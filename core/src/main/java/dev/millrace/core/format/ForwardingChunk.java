package dev.millrace.core.format;

import org.jspecify.annotations.Nullable;

/// Stands in for a chunk, and passes on all that a subclass does not override.
public abstract class ForwardingChunk implements Chunk {
    private final Chunk chunk;

    protected ForwardingChunk(Chunk chunk) {
        this.chunk = chunk;
    }

    @Override
    public int length() {
        return chunk.length();
    }

    @Override
    public boolean isLast() {
        return chunk.isLast();
    }

    @Override
    public void moveTo(byte[] target, int offset) {
        chunk.moveTo(target, offset);
    }

    @Override
    public @Nullable Restart restart() {
        return chunk.restart();
    }

    @Override
    public @Nullable MarkedChunk marked() {
        return chunk.marked();
    }
}
