package dev.millrace.sql.query;

import dev.millrace.core.file.ValueRange;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.function.Routine;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.Map;

/// A query in DuckDB's SQL.
///
/// @param schema the columns of its result
/// @param objectFilters conditions on a relation's per-object columns `cN`, without which an object adds no row
/// @param valueRanges those outside which a relation's rows add nothing
/// @param keepsOrder whether rows pass from their source to the result, or to a `LIMIT`, with nothing that reorders
/// them
/// @param routines the functions in Java that the SQL and the filters call
public record Translation(
        String sql,
        Schema schema,
        List<SqlType> types,
        Map<Relation, String> objectFilters,
        Map<Relation, List<ValueRange>> valueRanges,
        boolean keepsOrder,
        List<Routine> routines) {
    /// Must come before the SQL or a filter runs there.
    public void install(Database database) {
        routines.forEach(routine -> database.register(routine.function()));
    }
}
