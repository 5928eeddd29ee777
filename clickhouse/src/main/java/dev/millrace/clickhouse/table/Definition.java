package dev.millrace.clickhouse.table;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/// A table as the server describes it.
///
/// @param engine such as `ReplacingMergeTree`
/// @param engineClause the engine with its arguments, keys and settings
/// @param views the materialised views that an insert would feed, as a list in brackets
public record Definition(String engine, String engineClause, String views, List<Member> columns)
        implements Serializable {
    /// One column.
    ///
    /// @param defaultKind `DEFAULT`, `MATERIALIZED`, `ALIAS` or `EPHEMERAL`; empty for a plain column
    public record Member(String name, String type, String defaultKind) implements Serializable {
        /// Whether `SELECT *` gives it, and an insert may.
        public boolean isOrdinary() {
            return defaultKind.isEmpty() || defaultKind.equals("DEFAULT");
        }

        public boolean isNullable() {
            return type.startsWith("Nullable(") || type.startsWith("LowCardinality(Nullable(");
        }
    }

    /// Returns nothing if there is no such table.
    public static Optional<Definition> find(TableName table, Server server, Client client) {
        String action = "look up " + table;
        List<List<String>> found = client.rows(
                action,
                Client.select(
                        "FROM system.tables WHERE " + table.filter("name"),
                        "engine",
                        "engine_full",
                        "dependencies_table"));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Request query =
                server.select("FROM system.columns WHERE " + table.filter("table"), "name", "type", "default_kind");
        List<Member> columns = client.rows(action, query).stream()
                .map(row -> new Member(row.get(0), row.get(1), row.get(2)))
                .toList();
        List<String> facts = found.getFirst();
        return Optional.of(new Definition(facts.get(0), facts.get(1), facts.get(2), columns));
    }

    public boolean feedsViews() {
        return !views.equals("[]");
    }

    /// The column of exactly this name, or a `UsageException`.
    public Member column(String name, TableName table) {
        return columns.stream()
                .filter(column -> column.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageException(table + " has no column " + Messages.quote(name)
                        + Messages.suggest(
                                name, columns.stream().map(Member::name).toList())));
    }

    /// Leaves out the engine's arguments, which may hold a password.
    @Override
    public String toString() {
        return engine + columns;
    }
}
