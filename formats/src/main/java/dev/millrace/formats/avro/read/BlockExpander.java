package dev.millrace.formats.avro.read;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.Codec;
import dev.millrace.formats.block.BlockCodec;
import dev.millrace.formats.block.BlockDecompressor;
import dev.millrace.formats.block.CorruptBlockException;
import dev.millrace.formats.codec.Bzip2;
import dev.millrace.formats.codec.Xz;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/// Decompresses blocks for one thread. Avro does not record their plain size.
final class BlockExpander implements AutoCloseable {
    private static final int FIRST_ROOM = 1 << 20;

    /// Avro's codecs.
    enum Method {
        NULL,
        DEFLATE,
        SNAPPY,
        ZSTANDARD,
        BZIP2,
        XZ;

        static Method named(String name) {
            return Stream.of(values())
                    .filter(method -> method.name().toLowerCase(Locale.ROOT).equals(name))
                    .findFirst()
                    .orElseThrow(() -> new Flaw("the Avro codec " + Messages.quote(name) + " is not supported"));
        }
    }

    private final Map<BlockCodec, BlockDecompressor> decompressors = new EnumMap<>(BlockCodec.class);

    /// Grows to fit the largest block so far.
    private int room = FIRST_ROOM;

    /// Appends the plain bytes.
    void expand(Method method, byte[] data, int start, int length, ByteOutput out) {
        try {
            switch (method) {
                case NULL -> out.write(data, start, length);
                case DEFLATE -> expand(BlockCodec.DEFLATE, data, start, length, out);
                case ZSTANDARD -> expand(BlockCodec.ZSTD, data, start, length, out);
                case SNAPPY -> expandSnappy(data, start, length - Integer.BYTES, out);
                case BZIP2 -> expand(new Bzip2(Bzip2.DEFAULT_LEVEL), data, start, length, out);
                case XZ -> expand(new Xz(Xz.DEFAULT_LEVEL), data, start, length, out);
            }
        } catch (IOException _) {
            throw new Flaw(
                    "an Avro block is damaged, or holds more than " + (Container.MAX_BLOCK_BYTES >> 20) + " MiB");
        }
    }

    /// The libraries do not tell damage from lack of room, so room is added up to the limit.
    private void expand(BlockCodec codec, byte[] data, int start, int length, ByteOutput out)
            throws CorruptBlockException {
        BlockDecompressor decompressor = decompressors.computeIfAbsent(codec, BlockCodec::newDecompressor);
        while (true) {
            try {
                int size = decompressor.decompressAtMost(data, start, length, out.reserve(room), out.size(), room);
                out.setSize(out.size() + size);
                return;
            } catch (CorruptBlockException e) {
                if (room >= Container.MAX_BLOCK_BYTES) {
                    throw e;
                }
                room *= 2;
            }
        }
    }

    /// The big-endian CRC-32 of the plain bytes follows the block.
    private void expandSnappy(byte[] data, int start, int length, ByteOutput out) throws CorruptBlockException {
        if (length < 0) {
            throw Flaw.damage("a block lacks its CRC");
        }
        int from = out.size();
        expand(BlockCodec.SNAPPY, data, start, length, out);
        var crc = new CRC32();
        crc.update(out.array(), from, out.size() - from);
        if ((int) crc.getValue() != Integer.reverseBytes(Words.getInt(data, start + length))) {
            throw Flaw.damage("a block's CRC does not match its data");
        }
    }

    private static void expand(Codec codec, byte[] data, int start, int length, ByteOutput out) throws IOException {
        try (InputStream plain = codec.decode(new ByteArrayInputStream(data, start, length))) {
            out.write(plain.readNBytes(Container.MAX_BLOCK_BYTES));
            if (plain.read() >= 0) {
                throw new IOException("the block is too large");
            }
        }
    }

    @Override
    public void close() {
        decompressors.values().forEach(BlockDecompressor::close);
    }
}
