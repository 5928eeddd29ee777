package dev.millrace.formats.avro.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.block.BlockCodec;
import dev.millrace.formats.block.BlockCompressor;
import dev.millrace.formats.print.ColumnOptions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Writes the header and the blocks of a container file, for one thread.
final class AvroFormatter implements OutputFormat.Formatter {
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};

    /// Leaves room below 16 MB for rows that grow when they are compressed.
    private static final int MAX_BLOCK_BYTES = 15_000_000;

    private static final int MAX_ROW_BYTES = 1 << 30;

    private final List<AvroField> fields;
    private final AvroOutput.BlockCodec codec;
    private final byte[] syncMarker;
    private final Meter meter;
    private final ByteOutput plain = new ByteOutput();
    private final ByteOutput compressed = new ByteOutput();

    /// Made for the first block, so that a formatter of headers holds no native memory.
    private @Nullable BlockCompressor compressor;

    AvroFormatter(AvroOutput format, Schema schema, Meter meter) {
        ColumnOptions.check(format.logicalTypes().keySet(), schema, "given a logical type", _ -> true);
        this.fields = schema.fields().stream()
                .map(field -> new AvroField(field, format.logicalTypes().get(field.name())))
                .toList();
        this.codec = format.codec();
        this.syncMarker = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(format.syncMarker().getMostSignificantBits())
                .putLong(format.syncMarker().getLeastSignificantBits())
                .array();
        this.meter = meter;
    }

    @Override
    public void header(ByteOutput out) {
        String schema = fields.stream()
                .map(AvroField::declaration)
                .collect(Collectors.joining(",", "{\"type\":\"record\",\"name\":\"Row\",\"fields\":[", "]}"));
        List<String> keysAndValues =
                List.of("avro.schema", schema, "avro.codec", codec.name().toLowerCase(Locale.ROOT));
        out.write(MAGIC);
        Varints.write(keysAndValues.size() / 2, out);
        for (String text : keysAndValues) {
            byte[] bytes = text.getBytes(UTF_8);
            writeCounted(bytes, bytes.length, out);
        }
        Varints.write(0, out);
        out.write(syncMarker);
    }

    /// Blocks end in their file's own marker, which the workers do not know.
    @Override
    public void signature(ByteOutput out) {
        throw new JobException("cannot append to Avro files; write another file, or replace what is there");
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        if (batch.rows() > 0) {
            List<Piece> pieces = new ArrayList<>();
            for (int index = 0; index < fields.size(); index++) {
                fields.get(index).encode(batch.column(index), batch.rows(), pieces);
            }
            writeBlocks(new BlockRows(pieces), 0, batch.rows(), out);
        }
    }

    /// Halves the rows until they fit a block, or only one is left.
    private void writeBlocks(BlockRows rows, int from, int to, ByteOutput out) {
        long size = rows.size(from, to);
        if (size > MAX_BLOCK_BYTES && to - from > 1) {
            int middle = (from + to) >>> 1;
            writeBlocks(rows, from, middle, out);
            writeBlocks(rows, middle, to, out);
        } else if (size > MAX_ROW_BYTES) {
            throw new JobException("cannot write a row of more than 1 GiB");
        } else {
            writeBlock(rows, from, to, (int) size, out);
        }
    }

    private void writeBlock(BlockRows rows, int from, int to, int size, ByteOutput out) {
        Varints.write(to - from, out);
        if (codec == AvroOutput.BlockCodec.NULL) {
            Varints.write(size, out);
            rows.write(from, to, size, out);
        } else {
            if (compressor == null) {
                compressor = blockCodec().newCompressor();
            }
            plain.clear();
            compressed.clear();
            rows.write(from, to, size, plain);
            try (var _ = meter.busy(Stage.COMPRESS)) {
                compressor.compress(plain.array(), 0, size, compressed);
                if (codec == AvroOutput.BlockCodec.SNAPPY) {
                    var crc = new CRC32();
                    crc.update(plain.array(), 0, size);
                    compressed.writeInt(Integer.reverseBytes((int) crc.getValue()));
                }
                writeCounted(compressed.array(), compressed.size(), out);
            }
        }
        out.write(syncMarker);
    }

    private BlockCodec blockCodec() {
        return switch (codec) {
            case NULL -> BlockCodec.NONE;
            case DEFLATE -> BlockCodec.DEFLATE;
            case SNAPPY -> BlockCodec.SNAPPY;
            case ZSTANDARD -> BlockCodec.CHECKED_ZSTD;
        };
    }

    private static void writeCounted(byte[] data, int length, ByteOutput out) {
        Varints.write(length, out);
        out.write(data, 0, length);
    }

    @Override
    public void close() {
        if (compressor != null) {
            compressor.close();
        }
    }
}
