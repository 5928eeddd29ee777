package dev.millrace.formats.avro.write;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Journal;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.Map;

/// Avro for files that users keep, where an array or a tuple must not pass for a string.
public record AvroFileOutput(AvroOutput blocks) implements OutputFormat {
    /// What Spark and ClickHouse write too.
    public static final AvroOutput.BlockCodec DEFAULT_CODEC = AvroOutput.BlockCodec.SNAPPY;

    public AvroFileOutput(AvroOutput.BlockCodec codec) {
        this(new AvroOutput(codec, Map.of()));
    }

    @Override
    public OutputFormat recalled(Journal journal) {
        return new AvroFileOutput(blocks.recalled(journal));
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return blocks.newFormatter(flat(schema));
    }

    @Override
    public Formatter newFormatter(Schema schema, JobContext context) {
        return blocks.newFormatter(flat(schema), context);
    }

    private static Schema flat(Schema schema) {
        for (Field field : schema.fields()) {
            if (field.declared() != null && field.declared().composite()) {
                throw new UsageException("cannot write column " + Messages.quote(field.name()) + " to Avro: "
                        + field.declared().name() + " is not supported there; convert it with toString");
            }
        }
        return schema;
    }
}
