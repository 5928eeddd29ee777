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
import java.util.List;

/// Snappy as Hadoop, Spark and ClickHouse store it. A block is its plain size and then its parts, each after its
/// compressed size. Sizes are big-endian, and there is no checksum.
public record HadoopSnappy() implements Codec {
    /// Well within the buffer of Hadoop's reader.
    private static final int BLOCK_BYTES = 128 << 10;

    private static final int MAX_BLOCK_BYTES = 64 << 20;

    /// The most that Snappy makes of one byte, rounded up.
    private static final int MAX_EXPANSION = 32;

    @Override
    public InputStream decode(InputStream encoded) {
        BlockDecompressor decompressor = BlockCodec.SNAPPY.newDecompressor();
        var block = new ByteOutput();
        return new Frames("snappy", encoded, source -> {
            readBlock(source, decompressor, block);
            return new ByteArrayInputStream(block.array(), 0, block.size());
        });
    }

    private static void readBlock(InputStream source, BlockDecompressor decompressor, ByteOutput block)
            throws IOException {
        refuseFraming(source);
        block.clear();
        for (int size = readSize(source); block.size() < size; ) {
            byte[] part = Frames.take(source, readSize(source));
            int room = (int) Math.min(size - block.size(), (long) MAX_EXPANSION * part.length);
            int restored = decompressor.decompressAtMost(part, 0, part.length, block.reserve(room), block.size(), room);
            block.setSize(block.size() + restored);
        }
    }

    private static void refuseFraming(InputStream source) throws IOException {
        if (FramedSnappy.starts(source)) {
            throw new IOException("it has Snappy's own framing and not Hadoop's; read it as the codec sz");
        }
    }

    /// Cuts after any block.
    private static final class BlockCutter implements Cutter {
        /// The plain bytes that the present block has yet to bring.
        private long left;

        @Override
        public boolean advance(InputStream source, ByteOutput part) throws IOException {
            if (left <= 0) {
                refuseFraming(source);
                left = size(Cutter.copyNumber(source, Integer.BYTES, part));
                return left == 0;
            }
            int at = Cutter.copy(source, size(Cutter.copyNumber(source, Integer.BYTES, part)), part);
            // Raw Snappy starts with its plain size, seven bits to a byte.
            for (int shift = 0; at < part.size() && shift < Integer.SIZE; shift += 7) {
                left -= (part.array()[at] & 0x7FL) << shift;
                at = part.array()[at] < 0 ? at + 1 : part.size();
            }
            return left <= 0;
        }
    }

    private static int readSize(InputStream source) throws IOException {
        return size(Words.getInt(Frames.take(source, Integer.BYTES), 0));
    }

    private static int size(int littleEndian) throws IOException {
        int size = Integer.reverseBytes(littleEndian);
        if (size < 0 || size > MAX_BLOCK_BYTES) {
            throw new IOException("a block claims more than " + (MAX_BLOCK_BYTES >> 20) + " MiB");
        }
        return size;
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return Parts.decode(this, new BlockCutter(), encoded, threads);
    }

    /// An empty piece gets no block, which Hadoop would take for the end.
    @Override
    public Encoder newEncoder() {
        BlockCompressor compressor = BlockCodec.SNAPPY.newCompressor();
        return (piece, _, out) -> {
            for (int from = 0; from < piece.size(); from += BLOCK_BYTES) {
                int length = Math.min(BLOCK_BYTES, piece.size() - from);
                out.writeInt(Integer.reverseBytes(length));
                int sizeAt = out.size();
                out.writeInt(0);
                int size = compressor.compress(piece.array(), from, length, out);
                Words.putInt(out.array(), sizeAt, Integer.reverseBytes(size));
            }
        };
    }

    /// Registers the codec.
    public static final class Provider implements CodecProvider {
        public Provider() {}

        @Override
        public List<String> extensions() {
            return List.of("snappy");
        }

        @Override
        public Codec codec() {
            return new HadoopSnappy();
        }
    }
}
