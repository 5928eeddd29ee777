package dev.millrace.formats.avro.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.fetch.ChunkStream;
import dev.millrace.core.format.Chunk;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/// Takes the header of one file, and then its blocks as they are stored.
final class Container {
    static final int MAX_BLOCK_BYTES = 64 << 20;

    private static final byte[] MAGIC = {'O', 'b', 'j', 1};
    private static final int SYNC_BYTES = 16;
    private static final int MAX_NUMBER_BYTES = 10;

    /// One block of rows, whose bytes end at `end`.
    record Block(int rows, int end) {}

    /// Of type `RECORD`.
    final AvroType row;

    final BlockExpander.Method codec;

    private final ChunkStream chunks;
    private final ByteOutput buffer = new ByteOutput();
    private final ByteOutput syncMarker = new ByteOutput();
    private int at;
    private boolean last;

    /// @param first the file's first chunk
    Container(Chunk first, ChunkStream rest) {
        this.chunks = rest;
        append(first);
        if (!fill(MAGIC.length) || !Arrays.equals(buffer.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw new Flaw("this is not an Avro container file");
        }
        at = MAGIC.length;
        Map<String, byte[]> metadata = readMetadata();
        copy(SYNC_BYTES, syncMarker);
        this.row = SchemaJson.parse(metadata.getOrDefault("avro.schema", new byte[0]));
        this.codec = BlockExpander.Method.named(
                new String(metadata.getOrDefault("avro.codec", "null".getBytes(UTF_8)), UTF_8));
        if (row.kind != AvroType.Kind.RECORD || row.parts.isEmpty()) {
            throw new Flaw("Avro data whose schema is not a record with fields is not supported");
        }
        if (Set.copyOf(row.names).size() < row.names.size()) {
            throw Flaw.damage("its schema has two fields of one name");
        }
    }

    private Map<String, byte[]> readMetadata() {
        Map<String, byte[]> metadata = new HashMap<>();
        for (long count = readLong(); count != 0; count = readLong()) {
            if (count < 0) {
                readLong();
            }
            for (long left = Math.abs(count); left > 0; left--) {
                String key = new String(readBytes(), UTF_8);
                byte[] value = readBytes();
                if (key.equals("avro.schema") || key.equals("avro.codec")) {
                    metadata.put(key, value);
                }
            }
        }
        return metadata;
    }

    boolean hasBlock() {
        return fill(1);
    }

    /// Appends the bytes of the next block.
    Block readBlock(ByteOutput out) {
        long rows = readLong();
        if (rows < 0 || rows > Integer.MAX_VALUE) {
            throw Flaw.damage("a block claims " + rows + " rows");
        }
        copy(readLong(), out);
        require(SYNC_BYTES);
        if (!Arrays.equals(buffer.array(), at, at + SYNC_BYTES, syncMarker.array(), 0, SYNC_BYTES)) {
            throw Flaw.damage("a block does not end in the file's sync marker");
        }
        at += SYNC_BYTES;
        return new Block((int) rows, out.size());
    }

    private long readLong() {
        require(1);
        fill(MAX_NUMBER_BYTES);
        var datums = new Datums(buffer.array(), at, buffer.size());
        long value = datums.readLong();
        at = datums.at;
        return value;
    }

    private byte[] readBytes() {
        var bytes = new ByteOutput();
        copy(readLong(), bytes);
        return bytes.toByteArray();
    }

    private void copy(long length, ByteOutput out) {
        if (length < 0 || length > MAX_BLOCK_BYTES) {
            throw new Flaw(
                    "an Avro block claims " + length + " bytes; the limit is " + (MAX_BLOCK_BYTES >> 20) + " MiB");
        }
        for (int left = (int) length; left > 0; ) {
            require(1);
            int part = Math.min(left, buffer.size() - at);
            out.write(buffer.array(), at, part);
            at += part;
            left -= part;
        }
    }

    private void require(int count) {
        if (!fill(count)) {
            throw new Flaw("the Avro data is truncated");
        }
    }

    /// Returns whether the file has so many more bytes, which are then in the buffer.
    private boolean fill(int count) {
        while (buffer.size() - at < count && !last) {
            System.arraycopy(buffer.array(), at, buffer.array(), 0, buffer.size() - at);
            buffer.setSize(buffer.size() - at);
            at = 0;
            append(chunks.next());
        }
        return buffer.size() - at >= count;
    }

    private void append(Chunk chunk) {
        int length = chunk.length();
        last = chunk.isLast();
        chunk.moveTo(buffer.reserve(length), buffer.size());
        buffer.setSize(buffer.size() + length);
    }
}
