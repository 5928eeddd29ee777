package dev.millrace.google.bigquery.schema;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/// The types of BigQuery's columns, under the names that its API answers with.
public enum ColumnType {
    BOOLEAN,
    INTEGER,
    FLOAT,
    NUMERIC,
    BIGNUMERIC,
    STRING,
    BYTES,
    DATE,
    TIME,
    DATETIME,
    TIMESTAMP,
    JSON,
    GEOGRAPHY,
    INTERVAL,
    RANGE,
    RECORD;

    /// Reads a name in any letter case, or one of its SQL synonyms, such as `INT64`.
    public static Optional<ColumnType> named(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "BOOL" -> Optional.of(BOOLEAN);
            case "INT64" -> Optional.of(INTEGER);
            case "FLOAT64" -> Optional.of(FLOAT);
            case "DECIMAL" -> Optional.of(NUMERIC);
            case "BIGDECIMAL" -> Optional.of(BIGNUMERIC);
            case "STRUCT" -> Optional.of(RECORD);
            default ->
                Arrays.stream(values())
                        .filter(type -> type.name().equalsIgnoreCase(name))
                        .findFirst();
        };
    }
}
