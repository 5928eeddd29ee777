package dev.millrace.formats.parquet.read;

import dev.millrace.core.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A wanted field with the leaves of one file that fill it.
///
/// @param shape null unless the column is nested
record BoundField(
        Field field, List<BoundColumn> leaves, @Nullable Shape shape) {}
