package dev.millrace.testkit.google.load;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/// Reads Avro with Apache's codecs and decoder.
final class AvroReader implements FormatReader {
    private final Binding columns;
    private final AvroValues values;
    private final BadRecords bad;
    private final long blockLimit;

    AvroReader(Binding columns, LoadOptions options, BadRecords bad, long blockLimit) {
        this.columns = columns;
        this.values = new AvroValues(options);
        this.bad = bad;
        this.blockLimit = blockLimit;
    }

    @Override
    public void read(SourceFile file, RowWriter rows) throws IOException {
        long number = 0;
        try (InputStream in = file.open();
                var blocks = new DataFileStream<>(in, new GenericDatumReader<>())) {
            AvroValues.RecordReader reader = values.recordReader(blocks.getSchema(), columns);
            while (blocks.hasNext()) {
                long end = number + blocks.getBlockCount();
                BinaryDecoder block = open(blocks.nextBlock());
                while (number < end) {
                    number++;
                    rows.write(reader.read(block));
                }
                if (!block.isEnd()) {
                    throw new IOException("An Avro block has bytes after its last row");
                }
            }
        } catch (BadRecord e) {
            throw bad.fatal(file, "row " + number + ": " + e.getMessage());
        }
    }

    /// The limit is applied after decompression, which is the stricter reading of it.
    private BinaryDecoder open(ByteBuffer block) throws IOException {
        if (block.remaining() > blockLimit) {
            throw new IOException(
                    "An Avro block of " + block.remaining() + " bytes exceeds the limit of " + blockLimit);
        }
        byte[] bytes = new byte[block.remaining()];
        block.get(bytes);
        return DecoderFactory.get().binaryDecoder(bytes, null);
    }
}
