package dev.millrace.google.bigquery.rows;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.List;

/// A file format behind the conversions that fit rows to a table.
record TableRows(List<Mapping> mappings, SourceFormat format, OutputFormat file) implements OutputFormat {
    TableRows {
        mappings = List.copyOf(mappings);
    }

    /// Outside a job nobody would hear of values that became null, so every conversion is strict.
    @Override
    public Formatter newFormatter(Schema schema) {
        return new TableRowFormatter(this, schema, null);
    }

    @Override
    public Formatter newFormatter(Schema schema, JobContext context) {
        return new TableRowFormatter(this, schema, context);
    }
}
