package dev.millrace.formats.parquet.read;

import dev.millrace.core.type.DataType;
import java.util.List;

/// What the stored values of a column stand for.
sealed interface Meaning {
    /// Values of one of our types.
    ///
    /// @param wallClock whether they are times without a zone, which `type` holds as if they were in UTC
    record Typed(Physical physical, DataType type, ValueReader reader, boolean wallClock) implements Meaning {
        Typed(Physical physical, DataType type, ValueReader reader) {
            this(physical, type, reader, false);
        }
    }

    /// Lists, maps or structs, whose values lie in the chunks of several leaves.
    record Nested(Shape shape, List<Leaf> leaves) implements Meaning {}

    /// Values that none of our types holds.
    record Refused(String feature) implements Meaning {}
}
