package dev.millrace.sql.query;

import dev.millrace.sql.type.SqlType;
import java.util.List;

/// Rows that a query reads. Each mention of a table has a relation of its own.
///
/// @param from an item for DuckDB's `FROM`, without alias, whose columns are `c0`, `c1`, ... in the order of `columns`
public record Relation(String from, List<Column> columns) {
    /// @param hidden whether `*` leaves it out
    /// @param perObject whether all rows of one object have the same value
    public record Column(String name, SqlType type, boolean hidden, boolean perObject) {}
}
