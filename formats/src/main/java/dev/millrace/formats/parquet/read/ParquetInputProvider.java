package dev.millrace.formats.parquet.read;

import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputFormatProvider;
import dev.millrace.core.format.ReadOptions;
import java.util.List;

/// Registers `parquet`.
public final class ParquetInputProvider implements InputFormatProvider {
    public ParquetInputProvider() {}

    @Override
    public List<String> names() {
        return List.of("parquet");
    }

    @Override
    public InputFormat input(String name, ReadOptions options) {
        options.refuseDialect(name);
        return options.allText() && options.schema() == null
                ? ParquetInput.asText()
                : ParquetInput.of(options.schema());
    }
}
