package dev.millrace.core.fetch;

import dev.millrace.core.format.Chunk;

/// A chunk that is already in memory.
public final class Block implements Chunk {
    private final byte[] data;
    private final int length;
    private final boolean last;
    private final Runnable release;

    /// @param release runs when the bytes have been moved out
    public Block(byte[] data, int length, boolean last, Runnable release) {
        this.data = data;
        this.length = length;
        this.last = last;
        this.release = release;
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public boolean isLast() {
        return last;
    }

    @Override
    public void moveTo(byte[] target, int offset) {
        System.arraycopy(data, 0, target, offset, length);
        release.run();
    }
}
