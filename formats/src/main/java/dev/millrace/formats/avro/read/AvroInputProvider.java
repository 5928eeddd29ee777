package dev.millrace.formats.avro.read;

import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputFormatProvider;
import dev.millrace.core.format.ReadOptions;
import java.util.List;

/// Registers `avro`.
public final class AvroInputProvider implements InputFormatProvider {
    public AvroInputProvider() {}

    @Override
    public List<String> names() {
        return List.of("avro");
    }

    @Override
    public InputFormat input(String name, ReadOptions options) {
        options.refuseDialect(name);
        return new AvroInput(options.schema(), options.allText());
    }
}
