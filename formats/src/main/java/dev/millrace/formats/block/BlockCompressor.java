package dev.millrace.formats.block;

import dev.millrace.core.bytes.ByteOutput;

/// Compresses blocks for one thread. It may hold native memory until it is closed.
public interface BlockCompressor extends AutoCloseable {
    /// Appends one block to `out`, whose array must not be `data`, and returns the block's size.
    default int compress(byte[] data, int offset, int length, ByteOutput out) {
        int written = compress(data, offset, length, out.reserve(bound(length)), out.size());
        out.setSize(out.size() + written);
        return written;
    }

    /// Writes one block at `at`, where there must be room for [#bound] bytes, and returns the block's size.
    int compress(byte[] data, int offset, int length, byte[] target, int at);

    /// The most that so many bytes can grow to.
    int bound(int length);

    @Override
    default void close() {}
}
