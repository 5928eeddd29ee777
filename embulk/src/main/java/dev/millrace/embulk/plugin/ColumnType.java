package dev.millrace.embulk.plugin;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.stream.Stream;

/// Embulk's types. Every column is nullable.
public enum ColumnType {
    BOOLEAN(DataType.BOOL),
    LONG(DataType.INT64),
    DOUBLE(DataType.FLOAT64),
    STRING(DataType.STRING),
    TIMESTAMP(new DataType.DateTime(9, ZoneOffset.UTC)),
    JSON(DataType.JSON);

    @SuppressWarnings("ImmutableEnumChecker") // These types are immutable records.
    private final DataType type;

    ColumnType(DataType type) {
        this.type = type;
    }

    public DataType type() {
        return type;
    }

    /// The name that a config gives it.
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Field field(String name) {
        return new Field(name, type, true);
    }

    public boolean isTypeOf(Field field) {
        return field.type().equals(type);
    }

    /// The type of a field that [#field] has made.
    public static ColumnType of(Field field) {
        return Stream.of(values())
                .filter(type -> type.isTypeOf(field))
                .findFirst()
                .orElseThrow();
    }
}
