package dev.millrace.formats.block;

import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/// Raw LZ4.
final class Lz4Blocks implements BlockCompressor, BlockDecompressor {
    private final LZ4Factory library = LZ4Factory.nativeInstance();

    @Override
    public int compress(byte[] data, int offset, int length, byte[] target, int at) {
        return library.fastCompressor().compress(data, offset, length, target, at, bound(length));
    }

    @Override
    public int bound(int length) {
        return library.fastCompressor().maxCompressedLength(length);
    }

    @Override
    public int decompressAtMost(byte[] block, int offset, int length, byte[] target, int at, int room)
            throws CorruptBlockException {
        try {
            return library.safeDecompressor().decompress(block, offset, length, target, at, room);
        } catch (LZ4Exception e) {
            throw new CorruptBlockException("LZ4", e);
        }
    }

    @Override
    public void close() {}
}
