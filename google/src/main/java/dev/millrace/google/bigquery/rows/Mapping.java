package dev.millrace.google.bigquery.rows;

import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.io.Serializable;
import java.util.List;

/// One column of the input, and the table's column that it fills.
///
/// @param source the index in the input's schema
public record Mapping(int source, TableColumn target, Conversion conversion) implements Serializable {
    /// No column can have this name.
    private static final String ROW = "$";

    /// For a column that holds each row whole, as a JSON object. It is then the only mapping.
    public static Mapping wholeRow(int source, List<TableColumn> columns, Conversion conversion) {
        var row = new TableColumn(ROW, ColumnType.RECORD, TableColumn.Mode.REQUIRED, TableColumn.Limits.NONE, columns);
        return new Mapping(source, row, conversion);
    }

    boolean isWholeRow() {
        return target.name().equals(ROW);
    }
}
