package dev.millrace.testkit.google.load;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/// The schema of an Avro file, and the stored size of each block.
///
/// Apache's file reader takes a truncated block for the end of the file, so the framing is checked here first.
record AvroContainer(Schema schema, List<Long> blocks) {
    private static final Set<String> CODECS = Set.of("null", "deflate", "snappy", "zstandard");

    static AvroContainer scan(SourceFile file) throws IOException {
        try (InputStream stream = file.open()) {
            BinaryDecoder in = DecoderFactory.get().binaryDecoder(stream, null);
            if (!Arrays.equals(fixed(in, DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
                throw new IOException("Not an Avro data file");
            }
            var metadata = new HashMap<String, String>();
            for (long count = in.readMapStart(); count > 0; count = in.mapNext()) {
                for (long i = 0; i < count; i++) {
                    metadata.put(in.readString(), in.readString());
                }
            }
            String codec = metadata.getOrDefault(DataFileConstants.CODEC, "null");
            if (!CODECS.contains(codec)) {
                throw new IOException("Unsupported Avro codec: " + codec);
            }
            Schema schema = new Schema.Parser().parse(metadata.getOrDefault(DataFileConstants.SCHEMA, ""));
            if (schema.getType() != Schema.Type.RECORD) {
                throw new IOException("The Avro schema is not a record");
            }
            byte[] sync = fixed(in, DataFileConstants.SYNC_SIZE);
            var blocks = new ArrayList<Long>();
            while (!in.isEnd()) {
                long rows = in.readLong();
                long size = in.readLong();
                in.skipFixed(Math.toIntExact(size));
                if (rows <= 0 || !Arrays.equals(fixed(in, sync.length), sync)) {
                    throw new IOException("An Avro block is empty or lacks its sync marker");
                }
                blocks.add(size);
            }
            return new AvroContainer(schema, blocks);
        } catch (EOFException e) {
            throw new IOException("The Avro file is truncated", e);
        }
    }

    private static byte[] fixed(BinaryDecoder in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFixed(bytes);
        return bytes;
    }
}
