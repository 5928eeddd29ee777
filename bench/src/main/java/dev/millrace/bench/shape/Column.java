package dev.millrace.bench.shape;

/// One column of a generated table.
public record Column(String name, ColumnType type, boolean nullable) {
    Column(String name, ColumnType type) {
        this(name, type, false);
    }

    /// The name and type in ClickHouse's notation.
    public String declaration() {
        return name + " " + (nullable ? "Nullable(" + type.notation() + ")" : type.notation());
    }
}
