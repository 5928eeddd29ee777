package dev.millrace.testkit.google.schema;

import dev.millrace.testkit.google.http.ApiException;
import java.util.stream.Stream;

/// A column's type, by the name that responses use.
public enum FieldType {
    INTEGER,
    FLOAT,
    NUMERIC,
    BIGNUMERIC,
    BOOLEAN,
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

    static FieldType parse(String name) {
        return switch (name) {
            case "INT64" -> INTEGER;
            case "FLOAT64" -> FLOAT;
            case "BOOL" -> BOOLEAN;
            case "STRUCT" -> RECORD;
            default ->
                Stream.of(values())
                        .filter(type -> type.name().equals(name))
                        .findAny()
                        .orElseThrow(() -> ApiException.invalid("Invalid value for type: " + name));
        };
    }
}
