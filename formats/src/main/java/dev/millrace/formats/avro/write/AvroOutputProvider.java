package dev.millrace.formats.avro.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.format.OutputFormatProvider;
import java.util.List;

/// Registers `avro`.
public final class AvroOutputProvider implements OutputFormatProvider {
    public AvroOutputProvider() {}

    @Override
    public List<String> names() {
        return List.of("avro");
    }

    @Override
    public OutputFormat output(String name) {
        return new AvroFileOutput(AvroFileOutput.DEFAULT_CODEC);
    }
}
