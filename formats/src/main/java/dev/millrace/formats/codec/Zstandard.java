package dev.millrace.formats.codec;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.util.Native;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.formats.deflate.NativeCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/// Zstandard. Each piece is written as a frame with a checksum.
///
/// @param level from 1, the fastest, to 19; reading ignores it
public record Zstandard(int level) implements Codec {
    public static final int DEFAULT_LEVEL = 1;
    public static final int MAX_LEVEL = 19;

    @Override
    public InputStream decode(InputStream encoded) {
        return NativeCode.open("Zstandard", () -> {
            Native.load();
            return new Frames(
                    "zstd", encoded, source -> new ZstdInputStreamNoFinalizer(source, RecyclingBufferPool.INSTANCE));
        });
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return Parts.decode(this, new ZstandardCutter(), encoded, threads);
    }

    @Override
    public Encoder newEncoder() {
        return NativeCode.open(
                "Zstandard",
                () -> new FrameEncoder(new ZstdCompressCtx().setLevel(level).setChecksum(true)));
    }

    private record FrameEncoder(ZstdCompressCtx context) implements Encoder {
        @Override
        public void encode(ByteOutput piece, boolean first, ByteOutput out) {
            if (first || piece.size() > 0) {
                int room = Math.toIntExact(Zstd.compressBound(piece.size()));
                int size =
                        context.compressByteArray(out.reserve(room), out.size(), room, piece.array(), 0, piece.size());
                out.setSize(out.size() + size);
            }
        }

        @Override
        public void close() {
            context.close();
        }
    }

    /// Registers the codec.
    public static final class Provider implements CodecProvider {
        public Provider() {}

        @Override
        public List<String> extensions() {
            return List.of("zst", "zstd");
        }

        @Override
        public Codec codec() {
            return codec(DEFAULT_LEVEL);
        }

        @Override
        public Codec codec(int level) {
            return new Zstandard(level);
        }
    }
}
