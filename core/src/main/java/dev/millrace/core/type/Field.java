package dev.millrace.core.type;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A named, typed column of a [Schema].
///
/// @param declared the column's type in SQL, where that says more than `type`
public record Field(
        String name,
        DataType type,
        boolean nullable,
        @Nullable Declared declared) implements Serializable {
    /// A type in ClickHouse's spelling, such as `LowCardinality(Nullable(String))` or `Array(UInt8)`.
    ///
    /// @param composite whether it is an array or a tuple, whose values are held as JSON or else as SQL literals
    public record Declared(String name, boolean composite) implements Serializable {}

    public Field(String name, DataType type, boolean nullable) {
        this(name, type, nullable, null);
    }

    /// The type as a schema spells it, such as `Nullable(UInt8)`.
    public String typeName() {
        return nullable ? "Nullable(" + type + ")" : type.toString();
    }
}
