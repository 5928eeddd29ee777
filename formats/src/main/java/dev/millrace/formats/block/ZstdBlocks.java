package dev.millrace.formats.block;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;

/// Zstandard frames, all of one thread's through one native context.
final class ZstdBlocks {
    private ZstdBlocks() {}

    static final class Writer implements BlockCompressor {
        private final ZstdCompressCtx context;

        Writer(int level, boolean checked) {
            context = new ZstdCompressCtx().setLevel(level).setChecksum(checked);
        }

        @Override
        public int compress(byte[] data, int offset, int length, byte[] target, int at) {
            return context.compressByteArray(target, at, bound(length), data, offset, length);
        }

        @Override
        public int bound(int length) {
            return Math.toIntExact(Zstd.compressBound(length));
        }

        @Override
        public void close() {
            context.close();
        }
    }

    static final class Reader implements BlockDecompressor {
        private final ZstdDecompressCtx context = new ZstdDecompressCtx();

        @Override
        public int decompressAtMost(byte[] block, int offset, int length, byte[] target, int at, int room)
                throws CorruptBlockException {
            try {
                return context.decompressByteArray(target, at, room, block, offset, length);
            } catch (ZstdException e) {
                throw new CorruptBlockException("Zstandard", e);
            }
        }

        @Override
        public void close() {
            context.close();
        }
    }
}
