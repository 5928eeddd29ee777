package dev.millrace.formats.block;

/// Blocks that are not compressed.
final class StoredBlocks implements BlockCompressor, BlockDecompressor {
    @Override
    public int compress(byte[] data, int offset, int length, byte[] target, int at) {
        System.arraycopy(data, offset, target, at, length);
        return length;
    }

    @Override
    public int bound(int length) {
        return length;
    }

    @Override
    public int decompressAtMost(byte[] block, int offset, int length, byte[] target, int at, int room)
            throws CorruptBlockException {
        if (length > room) {
            throw CorruptBlockException.tooLarge(room);
        }
        return compress(block, offset, length, target, at);
    }

    @Override
    public void close() {}
}
