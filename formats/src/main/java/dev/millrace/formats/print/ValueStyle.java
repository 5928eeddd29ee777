package dev.millrace.formats.print;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.value.TimestampFormat;
import java.io.Serializable;
import java.util.Map;

/// How numbers and instants are spelled.
///
/// @param timestamps by column name, for DateTime columns that are not spelled in the standard way
public record ValueStyle(Numbers numbers, Map<String, TimestampFormat> timestamps) implements Serializable {
    public static final ValueStyle STANDARD = new ValueStyle(Numbers.STANDARD, Map.of());
    public static final ValueStyle CLICKHOUSE = new ValueStyle(Numbers.CLICKHOUSE, Map.of());

    /// The spelling of floats and decimals. A float always has the fewest digits that read back as the same value.
    public enum Numbers {
        /// Floats as `1000`, `1e21`, `1e-7`, `nan` and `inf`. A decimal keeps its scale: `1.50`.
        STANDARD,
        /// As `STANDARD`, but a decimal drops its trailing zeros: `1.5`.
        CLICKHOUSE,
        /// As `STANDARD`, but floats as `1000.0`, `1.0E21`, `1.0E-7`, `NaN` and `Infinity`.
        JAVA
    }

    public ValueStyle {
        timestamps = Map.copyOf(timestamps);
    }

    /// Throws a `UsageException` unless each timestamp format belongs to a DateTime column of the schema.
    public void check(Schema schema) {
        ColumnOptions.check(
                timestamps.keySet(), schema, "given a timestamp format", DataType.DateTime.class::isInstance);
    }
}
