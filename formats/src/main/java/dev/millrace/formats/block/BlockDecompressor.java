package dev.millrace.formats.block;

/// Restores blocks for one thread. It may hold native memory until it is closed. Whatever a block holds, nothing
/// outside the given ranges is read or written.
public interface BlockDecompressor extends AutoCloseable {
    /// Restores a block that must hold exactly `size` bytes.
    default void decompress(byte[] block, int offset, int length, byte[] target, int at, int size)
            throws CorruptBlockException {
        int restored = decompressAtMost(block, offset, length, target, at, size);
        if (restored != size) {
            throw new CorruptBlockException("a block holds " + restored + " bytes and not " + size);
        }
    }

    /// Restores a block that must hold no more than `room` bytes, and returns their number.
    int decompressAtMost(byte[] block, int offset, int length, byte[] target, int at, int room)
            throws CorruptBlockException;

    @Override
    default void close() {}
}
