package dev.millrace.formats.parquet.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.format.OutputFormatProvider;
import java.util.List;

/// Registers `parquet`.
public final class ParquetOutputProvider implements OutputFormatProvider {

    @Override
    public List<String> names() {
        return List.of("parquet");
    }

    @Override
    public OutputFormat output(String name) {
        return ParquetOutput.DEFAULT;
    }
}
