package dev.millrace.formats.parquet.read;

import dev.millrace.core.error.UsageException;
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
        if (!options.equals(new ReadOptions(options.schema(), options.allText(), null, null, null, null, null, 0))) {
            throw new UsageException(name
                    + " has no header, delimiter, quote, escape, null text or skipped lines; leave those options out");
        }
        return options.allText() && options.schema() == null
                ? ParquetInput.asText()
                : ParquetInput.of(options.schema());
    }
}
