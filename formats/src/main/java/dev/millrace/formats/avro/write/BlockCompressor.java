package dev.millrace.formats.avro.write;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.deflate.NativeCode;
import org.jspecify.annotations.Nullable;

/// Compresses blocks for one thread, all with one native context.
interface BlockCompressor extends AutoCloseable {
    /// The fastest level at which both codecs still code bytes by their frequency.
    int LEVEL = 1;

    /// Returns null if blocks are stored as they are.
    static @Nullable BlockCompressor of(AvroOutput.BlockCodec codec) {
        return switch (codec) {
            case NULL -> null;
            case DEFLATE -> NativeCode.open("libdeflate", Deflate::new);
            case ZSTANDARD -> NativeCode.open("Zstandard", Zstandard::new);
        };
    }

    /// Leaves the compressed bytes at the start of the array of `scratch`, and returns their number.
    int compress(byte[] data, int length, ByteOutput scratch);

    @Override
    void close();

    /// RFC 1951, with no wrapper.
    final class Deflate implements BlockCompressor {
        private final LibdeflateCompressor context = new LibdeflateCompressor(LEVEL);

        @Override
        public int compress(byte[] data, int length, ByteOutput scratch) {
            int room = context.deflateCompressBound(length);
            int written = context.deflateCompress(data, 0, length, scratch.reserve(room), 0, room);
            if (written <= 0) {
                throw new IllegalStateException("libdeflate ran out of the room that it asked for");
            }
            return written;
        }

        @Override
        public void close() {
            context.close();
        }
    }

    /// One frame for each block.
    final class Zstandard implements BlockCompressor {
        private final ZstdCompressCtx context = new ZstdCompressCtx().setLevel(LEVEL);

        @Override
        public int compress(byte[] data, int length, ByteOutput scratch) {
            int room = Math.toIntExact(Zstd.compressBound(length));
            return context.compressByteArray(scratch.reserve(room), 0, room, data, 0, length);
        }

        @Override
        public void close() {
            context.close();
        }
    }
}
