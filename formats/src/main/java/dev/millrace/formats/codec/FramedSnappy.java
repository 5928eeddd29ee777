package dev.millrace.formats.codec;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.CodecProvider;
import dev.millrace.core.format.DecodeThreads;
import dev.millrace.formats.block.BlockCodec;
import dev.millrace.formats.block.BlockCompressor;
import dev.millrace.formats.block.BlockDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/// Snappy's own framing. A chunk is a byte for its kind and three for its size; data follows its CRC-32C.
public record FramedSnappy() implements Codec {
    private static final byte[] SIGNATURE = {(byte) 0xFF, 6, 0, 0, 's', 'N', 'a', 'P', 'p', 'Y'};
    private static final int COMPRESSED = 0;
    private static final int PLAIN = 1;
    private static final int FIRST_SKIPPABLE = 0x80;
    private static final int CHUNK_BYTES = 64 << 10;
    private static final int CRC_ROTATION = 15;
    private static final int CRC_OFFSET = 0xA282EAD8;

    static boolean starts(InputStream source) throws IOException {
        return Arrays.equals(Frames.peek(source, SIGNATURE.length), SIGNATURE);
    }

    @Override
    public InputStream decode(InputStream encoded) {
        return new Frames("sz", encoded, new Chunks());
    }

    private static final class Chunks implements Frames.Opener {
        private final BlockDecompressor compressed = BlockCodec.SNAPPY.newDecompressor();
        private final BlockDecompressor plain = BlockCodec.NONE.newDecompressor();
        private final byte[] data = new byte[CHUNK_BYTES];
        private boolean started;

        @Override
        public InputStream open(InputStream source) throws IOException {
            if (!started && !starts(source)) {
                throw new IOException("it lacks the signature of Snappy's framing");
            }
            started = true;
            byte[] header = Frames.take(source, Integer.BYTES);
            int kind = Byte.toUnsignedInt(header[0]);
            byte[] body = Frames.take(source, Words.getInt(header, 0) >>> Byte.SIZE);
            if (kind >= FIRST_SKIPPABLE) {
                return InputStream.nullInputStream();
            }
            if (kind > PLAIN || body.length < Integer.BYTES) {
                throw new IOException("a chunk is of no known kind");
            }
            int size = (kind == COMPRESSED ? compressed : plain)
                    .decompressAtMost(body, Integer.BYTES, body.length - Integer.BYTES, data, 0, data.length);
            if (checksum(data, 0, size) != Words.getInt(body, 0)) {
                throw new IOException("a chunk's CRC does not match its data");
            }
            return new ByteArrayInputStream(data, 0, size);
        }
    }

    /// Cuts after any chunk.
    private static final class ChunkCutter implements Cutter {
        private boolean started;

        @Override
        public void startPart(ByteOutput part) {
            part.write(SIGNATURE, 0, started ? SIGNATURE.length : 0);
            started = true;
        }

        @Override
        public boolean advance(InputStream source, ByteOutput part) throws IOException {
            Cutter.copy(source, Cutter.copyNumber(source, Integer.BYTES, part) >>> Byte.SIZE, part);
            return true;
        }
    }

    private static int checksum(byte[] data, int offset, int length) {
        var crc = new CRC32C();
        crc.update(data, offset, length);
        return Integer.rotateRight((int) crc.getValue(), CRC_ROTATION) + CRC_OFFSET;
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return Parts.decode(this, new ChunkCutter(), encoded, threads);
    }

    @Override
    public Encoder newEncoder() {
        BlockCompressor compressor = BlockCodec.SNAPPY.newCompressor();
        return (piece, _, out) -> {
            for (int from = 0; from < piece.size(); from += CHUNK_BYTES) {
                int length = Math.min(CHUNK_BYTES, piece.size() - from);
                int headerAt = out.size();
                out.writeInt(0);
                out.writeInt(checksum(piece.array(), from, length));
                int size = Integer.BYTES + compressor.compress(piece.array(), from, length, out);
                Words.putInt(out.array(), headerAt, (size << Byte.SIZE) | COMPRESSED);
            }
        };
    }

    @Override
    public Envelope newEnvelope() {
        return new Envelope() {
            @Override
            public void header(ByteOutput out) {
                out.write(SIGNATURE);
            }
        };
    }

    /// Registers the codec.
    public static final class Provider implements CodecProvider {
        public Provider() {}

        @Override
        public List<String> extensions() {
            return List.of("sz");
        }

        @Override
        public Codec codec() {
            return new FramedSnappy();
        }
    }
}
