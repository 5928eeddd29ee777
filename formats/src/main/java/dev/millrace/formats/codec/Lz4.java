package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.formats.block.BlockCodec;
import dev.millrace.formats.block.BlockCompressor;
import dev.millrace.formats.deflate.NativeCode;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.xxhash.XXHash32;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;

/// LZ4's frame format. A file is written as one frame of independent blocks, each with a checksum.
public record Lz4() implements Codec {
    static final int MAGIC = 0x184D2204;

    private static final int VERSION_1 = 0x40;
    static final int INDEPENDENT_BLOCKS = 0x20;
    static final int BLOCK_CHECKSUMS = 0x10;
    private static final int BLOCKS_OF_256_KIB = 0x50;
    private static final int BLOCK_BYTES = 256 << 10;
    static final int NOT_COMPRESSED = 1 << 31;

    @Override
    public InputStream decode(InputStream encoded) {
        return new Frames("lz4", encoded, Lz4::openFrame);
    }

    /// The faster library cannot follow blocks that refer to earlier ones.
    private static InputStream openFrame(InputStream source) throws IOException {
        if (Cutter.skipFrame(source)) {
            return InputStream.nullInputStream();
        }
        byte[] start = Frames.peek(source, 2 * Integer.BYTES);
        if (start.length < 2 * Integer.BYTES) {
            throw new EOFException();
        }
        if (Words.getInt(start, 0) != MAGIC) {
            throw Frames.badStart();
        }
        return (start[Integer.BYTES] & INDEPENDENT_BLOCKS) == 0
                ? new FramedLZ4CompressorInputStream(source, false)
                : new LZ4FrameInputStream(
                        source,
                        NativeCode.open("LZ4", LZ4Factory::nativeInstance).safeDecompressor(),
                        hash(),
                        true);
    }

    private static XXHash32 hash() {
        return NativeCode.open("LZ4", XXHashFactory::nativeInstance).hash32();
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return Parts.decode(this, new Lz4Cutter(), encoded, threads);
    }

    @Override
    public Encoder newEncoder() {
        BlockCompressor compressor = BlockCodec.LZ4.newCompressor();
        XXHash32 hash = hash();
        return (piece, _, out) -> {
            for (int from = 0; from < piece.size(); from += BLOCK_BYTES) {
                int length = Math.min(BLOCK_BYTES, piece.size() - from);
                out.writeInt(0);
                int start = out.size();
                int size = compressor.compress(piece.array(), from, length, out);
                if (size >= length) {
                    out.setSize(start);
                    out.write(piece.array(), from, length);
                }
                Words.putInt(out.array(), start - Integer.BYTES, size >= length ? length | NOT_COMPRESSED : size);
                out.writeInt(hash.hash(out.array(), start, out.size() - start, 0));
            }
        };
    }

    @Override
    public Envelope newEnvelope() {
        return new Envelope() {
            @Override
            public void header(ByteOutput out) {
                byte[] descriptor = {VERSION_1 | INDEPENDENT_BLOCKS | BLOCK_CHECKSUMS, BLOCKS_OF_256_KIB};
                out.writeInt(MAGIC);
                out.write(descriptor);
                out.write((byte) (hash().hash(descriptor, 0, descriptor.length, 0) >> Byte.SIZE));
            }

            @Override
            public void trailer(ByteOutput out) {
                out.writeInt(0);
            }
        };
    }

    /// Registers the codec.
    public static final class Provider implements CodecProvider {
        public Provider() {}

        @Override
        public List<String> extensions() {
            return List.of("lz4");
        }

        @Override
        public Codec codec() {
            return new Lz4();
        }
    }
}
