package dev.millrace.formats.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockCodecTest {
    private static final int MARGIN = 7;

    @ParameterizedTest
    @EnumSource
    void blocksAreRestoredHereAndByOtherReaders(BlockCodec codec) throws IOException {
        for (int size : new int[] {0, 1, 100, 200_000}) {
            byte[] data = text(size);
            byte[] block = compress(codec, data);
            assertThat(restore(codec, block, size)).isEqualTo(data);
            try (InputStream other = otherReader(codec, new ByteArrayInputStream(block))) {
                assertThat(other.readAllBytes()).isEqualTo(data);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWrongSizeOrACutIsAnError(BlockCodec codec) {
        byte[] block = compress(codec, text(300));
        for (int size : new int[] {0, 299, 301}) {
            assertThatThrownBy(() -> restore(codec, block, size)).isInstanceOf(CorruptBlockException.class);
        }
        for (int length = 0; length < block.length; length++) {
            byte[] cut = Arrays.copyOf(block, length);
            assertThatThrownBy(() -> restore(codec, cut, 300)).isInstanceOf(CorruptBlockException.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD"})
    void membersAndFramesAreAllRead(BlockCodec codec) throws IOException {
        var twice = new ByteOutput();
        twice.write(compress(codec, new byte[] {1, 2}));
        twice.write(compress(codec, new byte[] {3}));
        assertThat(restore(codec, twice.toByteArray(), 3)).containsExactly(1, 2, 3);
    }

    private static InputStream otherReader(BlockCodec codec, InputStream block) throws IOException {
        return switch (codec) {
            case NONE -> block;
            case DEFLATE -> new InflaterInputStream(block, new Inflater(true));
            case GZIP -> new GZIPInputStream(block);
            case ZSTD, CHECKED_ZSTD -> new ZstdCompressorInputStream(block);
            case SNAPPY -> new SnappyCompressorInputStream(block, 1 << 16);
            case LZ4 -> new BlockLZ4CompressorInputStream(block);
        };
    }

    private static byte[] text(int size) {
        var random = new Random(size);
        byte[] data = new byte[size];
        for (int at = 0; at < size; at++) {
            data[at] = (byte) ('a' + random.nextInt(3));
        }
        return data;
    }

    private static byte[] compress(BlockCodec codec, byte[] data) {
        var out = new ByteOutput();
        out.write(new byte[MARGIN]);
        try (BlockCompressor compressor = codec.newCompressor()) {
            int size = compressor.compress(withMargins(data), MARGIN, data.length, out);
            assertThat(out.size()).isEqualTo(MARGIN + size);
        }
        return Arrays.copyOfRange(out.array(), MARGIN, out.size());
    }

    private static byte[] restore(BlockCodec codec, byte[] block, int size) throws CorruptBlockException {
        byte[] target = new byte[size + 2 * MARGIN];
        try (BlockDecompressor decompressor = codec.newDecompressor()) {
            decompressor.decompress(withMargins(block), MARGIN, block.length, target, MARGIN, size);
        } finally {
            assertThat(Arrays.copyOfRange(target, MARGIN + size, target.length)).containsOnly(0);
        }
        return Arrays.copyOfRange(target, MARGIN, MARGIN + size);
    }

    private static byte[] withMargins(byte[] data) {
        byte[] wider = new byte[data.length + 2 * MARGIN];
        System.arraycopy(data, 0, wider, MARGIN, data.length);
        return wider;
    }
}
