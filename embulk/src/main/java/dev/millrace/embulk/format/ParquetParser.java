package dev.millrace.embulk.format;

import dev.millrace.embulk.config.Section;
import dev.millrace.formats.parquet.read.ParquetInput;
import java.util.List;

/// `parser: {type: parquet}`. The columns are found by name and converted exactly.
final class ParquetParser implements ParserPlugin {
    @Override
    public Configured configure(Section options) {
        Columns columns = Columns.read(options);
        return new Configured(ParquetInput.of(columns.schema()), List.of(), columns.schema(), columns.ownPatterns());
    }
}
