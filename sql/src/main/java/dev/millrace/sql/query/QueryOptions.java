package dev.millrace.sql.query;

import dev.millrace.sql.function.Symbols;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What governs a translation beside the query itself.
///
/// @param targets the types to which the result's columns are converted, exactly or not at all; null for their own
/// @param joinUseNulls ClickHouse's setting `join_use_nulls`
/// @param zone of a DateTime that names none
/// @param symbols for `addressToSymbol` and `addressToLine`; a database keeps the first that it is given
public record QueryOptions(
        @Nullable List<Relation.Column> targets,
        Composites composites,
        boolean joinUseNulls,
        ZoneId zone,
        String database,
        Symbols symbols) {
    public QueryOptions(
            @Nullable List<Relation.Column> targets,
            Composites composites,
            boolean joinUseNulls,
            ZoneId zone,
            String database) {
        this(targets, composites, joinUseNulls, zone, database, Symbols.NONE);
    }

    /// How arrays and tuples come out.
    public enum Composites {
        /// As text in ClickHouse's notation.
        LITERAL,
        JSON,
        /// As DuckDB's own values, for a table of its own.
        NATIVE
    }
}
