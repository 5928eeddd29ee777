package dev.millrace.formats.json.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.ValueStyle;
import java.util.Set;

/// One JSON object for each row, with every column in order, as an output format.
///
/// @param newline follows every object; may be empty
/// @param jsonColumns the names of String columns that hold JSON, which is checked and embedded without white space
/// @param scriptSafe whether `/`, U+2028 and U+2029 are escaped too, as ClickHouse does
public record NdjsonOutput(String newline, Set<String> jsonColumns, boolean scriptSafe, ValueStyle values)
        implements OutputFormat {
    public NdjsonOutput {
        jsonColumns = Set.copyOf(jsonColumns);
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return new NdjsonFormatter(this, schema);
    }
}
