package dev.millrace.sql.syntax;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/// The name of a table.
///
/// @param database null for the current one
public record TableId(@Nullable String database, String table) {
    public TableId orIn(String current) {
        return new TableId(requireNonNullElse(database, current), table);
    }

    @Override
    public String toString() {
        return (database == null ? "" : Quoting.name(database) + ".") + Quoting.name(table);
    }
}
