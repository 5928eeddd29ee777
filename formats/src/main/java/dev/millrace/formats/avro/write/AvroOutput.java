package dev.millrace.formats.avro.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.state.Journal;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/// Avro's object container file as an output format. A batch becomes one block, or several if it would pass 16 MB.
///
/// @param syncMarker the 16 bytes that end each block. All who write parts of one file must share them.
/// @param logicalTypes by name, for columns that are not to be declared as their type would be
public record AvroOutput(BlockCodec codec, UUID syncMarker, Map<String, LogicalType> logicalTypes)
        implements OutputFormat {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    /// How blocks are compressed.
    public enum BlockCodec {
        NULL,
        DEFLATE,
        SNAPPY,
        ZSTANDARD
    }

    /// A meaning that Avro has and a column's type cannot express.
    public sealed interface LogicalType extends Serializable {
        /// For a DateTime column: the time that clocks in UTC show, with no zone.
        record LocalTimestamp() implements LogicalType {}

        /// For a Decimal column of this scale and no more digits, or for a Binary one that holds unscaled numbers in
        /// big-endian two's complement.
        record Decimal(int precision, int scale) implements LogicalType {}
    }

    public AvroOutput {
        logicalTypes = Map.copyOf(logicalTypes);
    }

    /// Draws a sync marker at random, so that no data is likely to hold it.
    public AvroOutput(BlockCodec codec, Map<String, LogicalType> logicalTypes) {
        this(
                codec,
                new UUID(
                        ThreadLocalRandom.current().nextLong(),
                        ThreadLocalRandom.current().nextLong()),
                logicalTypes);
    }

    /// Whether a column can have this name in Avro.
    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    @Override
    public AvroOutput recalled(Journal journal) {
        record Marker(String uuid) {}
        Marker first = journal.recall("avro marker", Marker.class, () -> new Marker(syncMarker.toString()));
        return new AvroOutput(codec, UUID.fromString(first.uuid), logicalTypes);
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return new AvroFormatter(this, schema, new Meter());
    }

    @Override
    public Formatter newFormatter(Schema schema, JobContext context) {
        return new AvroFormatter(this, schema, context.meter());
    }
}
