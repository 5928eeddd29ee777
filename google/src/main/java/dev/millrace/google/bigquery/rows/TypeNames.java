package dev.millrace.google.bigquery.rows;

import dev.millrace.google.bigquery.schema.TableColumn;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Spells the types of columns for messages.
final class TypeNames {
    private TypeNames() {}

    /// Such as `NUMERIC(10, 2)` or `REPEATED STRING`.
    static String of(TableColumn column) {
        TableColumn.Limits limits = column.limits();
        String parameters = Stream.<@Nullable Long>of(limits.precision(), limits.scale(), limits.maxLength())
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .collect(Collectors.joining(", "));
        return (column.mode() == TableColumn.Mode.REPEATED ? "REPEATED " : "")
                + column.type()
                + (parameters.isEmpty() ? "" : "(" + parameters + ")");
    }
}
