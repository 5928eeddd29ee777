package dev.millrace.formats.block;

import com.fulcrumgenomics.jlibdeflate.DecompressionResult;
import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;

/// Deflate, bare or in gzip's wrapper.
final class DeflateBlocks {
    private DeflateBlocks() {}

    static final class Writer implements BlockCompressor {
        private final LibdeflateCompressor context;
        private final boolean gzip;

        Writer(int level, boolean gzip) {
            this.context = new LibdeflateCompressor(level);
            this.gzip = gzip;
        }

        @Override
        public int compress(byte[] data, int offset, int length, byte[] target, int at) {
            int written = gzip
                    ? context.gzipCompress(data, offset, length, target, at, bound(length))
                    : context.deflateCompress(data, offset, length, target, at, bound(length));
            if (written <= 0) {
                throw new IllegalStateException("libdeflate ran out of the room that it asked for");
            }
            return written;
        }

        @Override
        public int bound(int length) {
            return gzip ? context.gzipCompressBound(length) : context.deflateCompressBound(length);
        }

        @Override
        public void close() {
            context.close();
        }
    }

    static final class Reader implements BlockDecompressor {
        private final LibdeflateDecompressor context = new LibdeflateDecompressor();
        private final boolean gzip;

        Reader(boolean gzip) {
            this.gzip = gzip;
        }

        /// Bytes after bare deflate data are let be: some writers leave part of zlib's trailer there.
        @Override
        public int decompressAtMost(byte[] block, int offset, int length, byte[] target, int at, int room)
                throws CorruptBlockException {
            try {
                return gzip
                        ? members(block, offset, length, target, at, room)
                        : context.deflateDecompressEx(block, offset, length, target, at, room)
                                .outputBytesProduced();
            } catch (LibdeflateException e) {
                throw new CorruptBlockException(gzip ? "gzip" : "deflate", e);
            }
        }

        private int members(byte[] block, int offset, int length, byte[] target, int at, int room) {
            int read = 0;
            int restored = 0;
            do {
                DecompressionResult member = context.gzipDecompressEx(
                        block, offset + read, length - read, target, at + restored, room - restored);
                read += member.inputBytesConsumed();
                restored += member.outputBytesProduced();
            } while (read < length);
            return restored;
        }

        @Override
        public void close() {
            context.close();
        }
    }
}
