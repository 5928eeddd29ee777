package dev.millrace.formats.parquet.read;

import dev.millrace.formats.block.BlockCodec;
import dev.millrace.formats.block.BlockDecompressor;
import dev.millrace.formats.block.CorruptBlockException;
import java.util.EnumMap;
import java.util.Map;
import org.apache.parquet.format.CompressionCodec;

/// One worker's decompressors, each made when it is first needed.
final class Decompressors implements AutoCloseable {
    /// Hadoop puts the unpacked and the packed size before each block of LZ4.
    private static final int HADOOP_HEADER_BYTES = 2 * Integer.BYTES;

    private final Map<BlockCodec, BlockDecompressor> open = new EnumMap<>(BlockCodec.class);

    static BlockCodec blockCodec(CompressionCodec codec) {
        return switch (codec) {
            case UNCOMPRESSED -> BlockCodec.NONE;
            case SNAPPY -> BlockCodec.SNAPPY;
            case GZIP -> BlockCodec.GZIP;
            case ZSTD -> BlockCodec.ZSTD;
            case LZ4, LZ4_RAW -> BlockCodec.LZ4;
            case BROTLI, LZO -> throw Flaw.unsupported("the codec " + codec);
        };
    }

    /// Unpacks all of `in`, which must come to exactly `size` bytes.
    void unpack(CompressionCodec codec, PageInput in, byte[] target, int at, int size) {
        if (size == 0) {
            return; // Writers differ on whether nothing is compressed to something.
        }
        BlockDecompressor blocks = open.computeIfAbsent(blockCodec(codec), BlockCodec::newDecompressor);
        try {
            if (codec != CompressionCodec.LZ4 || !unpackHadoop(blocks, in, target, at, size)) {
                blocks.decompress(in.data(), in.position(), in.remaining(), target, at, size);
            }
        } catch (CorruptBlockException e) {
            throw Flaw.damage("a page of " + codec + " cannot be decompressed: " + e.getMessage());
        }
    }

    /// Returns false if the page is not framed in Hadoop's way: some writers use the name LZ4 for one bare block.
    private static boolean unpackHadoop(BlockDecompressor blocks, PageInput page, byte[] target, int at, int size) {
        var in = new PageInput(page.data(), page.position(), page.position() + page.remaining());
        int done = 0;
        try {
            while (in.remaining() >= HADOOP_HEADER_BYTES) {
                int unpacked = Integer.reverseBytes(in.int32());
                if (unpacked < 0 || unpacked > size - done) {
                    return false;
                }
                for (int end = done + unpacked; done < end; ) {
                    int packed = Integer.reverseBytes(in.int32());
                    done += blocks.decompressAtMost(in.data(), in.take(packed), packed, target, at + done, end - done);
                }
            }
            return done == size && in.remaining() == 0;
        } catch (CorruptBlockException | Flaw _) {
            return false;
        }
    }

    @Override
    public void close() {
        open.values().forEach(BlockDecompressor::close);
        open.clear();
    }
}
