package dev.millrace.formats.parquet.read;

import dev.millrace.core.type.DataType;

/// What the stored values of a column stand for.
sealed interface Meaning {
    /// Values of one of our types.
    record Typed(Physical physical, DataType type, ValueReader reader) implements Meaning {}

    /// Values that none of our types holds.
    record Refused(String feature) implements Meaning {}
}
