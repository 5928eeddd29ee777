package dev.millrace.sql.type;

import dev.millrace.core.type.DataType;

/// A family of types, whether or not they are Nullable.
public enum Kind {
    /// Bool too, as in ClickHouse.
    INTEGER("an integer"),
    FLOAT("a float"),
    DECIMAL("a Decimal"),
    NUMBER("a number"),
    /// String, FixedString and JSON.
    STRING("a string"),
    ENUM("an Enum"),
    DATE("a Date"),
    DATE_TIME("a DateTime"),
    INTERVAL("an interval"),
    ARRAY("an array"),
    TUPLE("a tuple"),
    NOTHING("NULL"),
    /// Binary, Time and UUID.
    OTHER("another type");

    private final String description;

    Kind(String description) {
        this.description = description;
    }

    /// The narrowest family, so never `NUMBER`.
    public static Kind of(SqlType type) {
        return switch (type.bare()) {
            case SqlType.Scalar(DataType data, String name) -> name.startsWith("Interval") ? INTERVAL : of(data);
            case SqlType.Array _ -> ARRAY;
            case SqlType.Tuple _ -> TUPLE;
            default -> NOTHING;
        };
    }

    private static Kind of(DataType data) {
        return switch (data) {
            case DataType.Bool _, DataType.Int _ -> INTEGER;
            case DataType.Floating _ -> FLOAT;
            case DataType.Decimal _ -> DECIMAL;
            case DataType.Text _, DataType.FixedText _, DataType.Json _ -> STRING;
            case DataType.Enumeration _ -> ENUM;
            case DataType.Date _ -> DATE;
            case DataType.DateTime _ -> DATE_TIME;
            case DataType.Binary _, DataType.Time _, DataType.Uuid _ -> OTHER;
        };
    }

    public boolean has(SqlType type) {
        Kind kind = of(type);
        return kind == this || (this == NUMBER && (kind == INTEGER || kind == FLOAT || kind == DECIMAL));
    }

    public String description() {
        return description;
    }
}
