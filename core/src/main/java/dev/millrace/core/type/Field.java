package dev.millrace.core.type;

import java.io.Serializable;

/// A named, typed column of a [Schema].
public record Field(String name, DataType type, boolean nullable) implements Serializable {
    /// The type as a schema spells it, such as `Nullable(UInt8)`.
    public String typeName() {
        return nullable ? "Nullable(" + type + ")" : type.toString();
    }
}
