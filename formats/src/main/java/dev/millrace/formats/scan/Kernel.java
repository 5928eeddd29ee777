package dev.millrace.formats.scan;

/// The operations that have both a vector and a word-at-a-time form. A mask has one bit for each byte of a block.
public interface Kernel {
    int BLOCK_BYTES = 64;

    /// The most blocks that one call takes: with their masks, about what an L1 cache holds.
    int MAX_BLOCKS = 512;

    /// Sets `masks[b]` to the places of `target` in the block at `from + 64 * b`, for each of the `blocks`.
    ///
    /// @return whether any was found
    boolean mark(byte[] data, int from, int blocks, byte target, long[] masks);

    /// Appends the position of every set bit to `out`, where bit 0 of the first mask is at `origin`. May write
    /// garbage into the [#BLOCK_BYTES] elements after the last position.
    ///
    /// @return the new count
    int positions(long[] masks, int blocks, int origin, int[] out, int count);
}
