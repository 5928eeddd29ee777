package dev.millrace.formats.json.write;

import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.ValueStyle;
import java.io.Serializable;
import java.util.Set;

/// One JSON object for each row, with every column in order, as an output format.
///
/// @param newline follows every object; may be empty
/// @param jsonColumns the names of String columns that hold JSON, which is checked and embedded without white space
/// @param scriptSafe whether `/`, U+2028 and U+2029 are escaped too and NaN is `"nan"`, as in ClickHouse
/// @param defensive whether to allow for a reader that holds numbers as doubles and has only one null: decimals, and
///     integers beyond 2^53 - 1, are then strings, and a JSON column that is null has no key
public record NdjsonOutput(
        String newline, Set<String> jsonColumns, boolean scriptSafe, ValueStyle values, boolean defensive, Style style)
        implements OutputFormat {
    /// What a row is, and what stands before the first.
    public enum Rows {
        OBJECTS,
        ARRAYS,
        ARRAYS_AFTER_NAMES,
        ARRAYS_AFTER_NAMES_AND_TYPES
    }

    /// ClickHouse's variations.
    ///
    /// @param quotedLongs whether all 64-bit integers are strings
    /// @param bareSlashes whether `/` is left as it is, even if the output is otherwise safe for scripts
    public record Style(Rows rows, boolean quotedLongs, boolean quotedDecimals, boolean bareSlashes)
            implements Serializable {
        public static final Style PLAIN = new Style(Rows.OBJECTS, false, false, false);
    }

    public NdjsonOutput(
            String newline, Set<String> jsonColumns, boolean scriptSafe, ValueStyle values, boolean defensive) {
        this(newline, jsonColumns, scriptSafe, values, defensive, Style.PLAIN);
    }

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
