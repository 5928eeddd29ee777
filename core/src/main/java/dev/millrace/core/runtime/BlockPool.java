package dev.millrace.core.runtime;

import java.util.ArrayDeque;
import java.util.Deque;

/// Reuses arrays of one size, so that a long job makes no garbage. It sets no bound: pair it with a [MemoryBudget].
public final class BlockPool {
    private final int blockBytes;
    private final Deque<byte[]> free = new ArrayDeque<>();

    public BlockPool(int blockBytes) {
        this.blockBytes = blockBytes;
    }

    public int blockBytes() {
        return blockBytes;
    }

    /// Returns the block given back last, as it is the likeliest to be in a cache. Its content is undefined.
    public byte[] take() {
        byte[] block;
        synchronized (free) {
            block = free.pollLast();
        }
        return block == null ? new byte[blockBytes] : block;
    }

    /// Keeps the array for reuse if it has the pool's size.
    public void give(byte[] block) {
        if (block.length == blockBytes) {
            synchronized (free) {
                free.addLast(block);
            }
        }
    }
}
