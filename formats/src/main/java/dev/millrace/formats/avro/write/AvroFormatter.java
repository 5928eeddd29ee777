package dev.millrace.formats.avro.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.ColumnOptions;
import dev.millrace.formats.print.RowPrinter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Writes the header and the blocks of a container file, for one thread.
final class AvroFormatter implements OutputFormat.Formatter {
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};

    /// Leaves room below 16 MB for rows that grow when they are compressed.
    private static final int MAX_BLOCK_BYTES = 15_000_000;

    private final List<AvroField> fields;
    private final String codecName;
    private final byte[] syncMarker;
    private final RowPrinter printer;
    private final @Nullable BlockCompressor compressor;
    private final Meter meter;
    private final ByteOutput rows = new ByteOutput();
    private final ByteOutput compressed = new ByteOutput();

    AvroFormatter(AvroOutput format, Schema schema, Meter meter) {
        ColumnOptions.check(format.logicalTypes().keySet(), schema, "given a logical type", _ -> true);
        this.fields = schema.fields().stream()
                .map(field -> AvroField.of(field, format.logicalTypes().get(field.name())))
                .toList();
        this.codecName = format.codec().name().toLowerCase(Locale.ROOT);
        this.syncMarker = ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(format.syncMarker().getMostSignificantBits())
                .putLong(format.syncMarker().getLeastSignificantBits())
                .array();
        this.printer = new RowPrinter("", fields.stream().map(AvroField::layout).toList());
        this.meter = meter;
        this.compressor = BlockCompressor.of(format.codec());
    }

    @Override
    public void header(ByteOutput out) {
        String schema = fields.stream()
                .map(AvroField::declaration)
                .collect(Collectors.joining(",", "{\"type\":\"record\",\"name\":\"Row\",\"fields\":[", "]}"));
        List<String> keysAndValues = List.of("avro.schema", schema, "avro.codec", codecName);
        out.write(MAGIC);
        Varints.write(keysAndValues.size() / 2, out);
        for (String text : keysAndValues) {
            byte[] bytes = text.getBytes(UTF_8);
            writeCounted(bytes, 0, bytes.length, out);
        }
        Varints.write(0, out);
        out.write(syncMarker);
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        rows.clear();
        printer.print(batch, rows);
        if (rows.size() > MAX_BLOCK_BYTES) {
            writeBlocks(out);
        } else if (batch.rows() > 0) {
            writeBlock(batch.rows(), 0, rows.size(), out);
        }
    }

    /// Few batches are this large, so the ends of their rows are found afterwards instead of being noted for all.
    private void writeBlocks(ByteOutput out) {
        int start = 0;
        int end = 0;
        int count = 0;
        while (end < rows.size()) {
            int next = end;
            for (AvroField field : fields) {
                next = field.skip(rows.array(), next);
            }
            if (count > 0 && next - start > MAX_BLOCK_BYTES) {
                writeBlock(count, start, end, out);
                start = end;
                count = 0;
            }
            end = next;
            count++;
        }
        writeBlock(count, start, end, out);
    }

    private void writeBlock(int count, int start, int end, ByteOutput out) {
        Varints.write(count, out);
        if (compressor == null) {
            writeCounted(rows.array(), start, end - start, out);
        } else {
            try (var _ = meter.busy(Stage.COMPRESS)) {
                int length = compressor.compress(rows.array(), start, end - start, compressed);
                writeCounted(compressed.array(), 0, length, out);
            }
        }
        out.write(syncMarker);
    }

    private static void writeCounted(byte[] data, int start, int length, ByteOutput out) {
        Varints.write(length, out);
        out.write(data, start, length);
    }

    @Override
    public void close() {
        if (compressor != null) {
            compressor.close();
        }
    }
}
