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
/// @param defensive whether to allow for a reader that holds numbers as doubles and has only one null: decimals, and
///     integers beyond 2^53 - 1, are then strings, and a JSON column that is null has no key
public record NdjsonOutput(
        String newline, Set<String> jsonColumns, boolean scriptSafe, ValueStyle values, boolean defensive)
        implements OutputFormat {
    public NdjsonOutput {
        jsonColumns = Set.copyOf(jsonColumns);
    }

    public NdjsonOutput(String newline, Set<String> jsonColumns, boolean scriptSafe, ValueStyle values) {
        this(newline, jsonColumns, scriptSafe, values, false);
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return new NdjsonFormatter(this, schema);
    }
}
