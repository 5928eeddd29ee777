package dev.millrace.bench.shape;

/// The types that the generated tables use, by their names in ClickHouse and millrace.
public enum ColumnType {
    UINT8("UInt8"),
    UINT32("UInt32"),
    INT64("Int64"),
    FLOAT64("Float64"),
    DATE("Date"),
    SECONDS("DateTime('UTC')"),
    MILLIS("DateTime64(3, 'UTC')"),
    MICROS("DateTime64(6, 'UTC')"),
    /// Microseconds, written with an offset from UTC.
    ZONED("DateTime64(6, 'UTC')"),
    LABEL("LowCardinality(String)"),
    TEXT("String");

    private final String notation;

    ColumnType(String notation) {
        this.notation = notation;
    }

    public String notation() {
        return notation;
    }
}
