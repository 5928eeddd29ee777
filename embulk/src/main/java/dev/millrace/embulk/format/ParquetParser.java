package dev.millrace.embulk.format;

import dev.millrace.embulk.config.Section;
import dev.millrace.formats.parquet.read.ParquetInput;

/// `parser: {type: parquet}`. The columns are found by name and converted exactly.
final class ParquetParser implements ParserPlugin {
    @Override
    public Configured configure(Section options) {
        return ZonedColumns.configure(Columns.read(options), ParquetInput::of);
    }
}
