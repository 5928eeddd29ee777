package dev.millrace.google.bigquery.schema;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a BigQuery column can hold.
///
/// @param limits the parameters of its type, as in `NUMERIC(10, 2)` or `STRING(8)`
/// @param fields the columns of a RECORD
public record TableColumn(
        String name,
        ColumnType type,
        Mode mode,
        Limits limits,
        List<TableColumn> fields,
        @Nullable String description) implements Serializable {
    /// How many values a row has in a column.
    public enum Mode {
        NULLABLE,
        REQUIRED,
        REPEATED
    }

    /// Null stands for the type's own limit.
    ///
    /// @param maxLength in characters for STRING, in bytes for BYTES
    public record Limits(
            @Nullable Long precision,
            @Nullable Long scale,
            @Nullable Long maxLength) implements Serializable {
        public static final Limits NONE = new Limits(null, null, null);
    }

    public TableColumn {
        fields = List.copyOf(fields);
    }

    public TableColumn(String name, ColumnType type, Mode mode, Limits limits, List<TableColumn> fields) {
        this(name, type, mode, limits, fields, null);
    }

    public static TableColumn nullable(String name, ColumnType type) {
        return new TableColumn(name, type, Mode.NULLABLE, Limits.NONE, List.of());
    }
}
