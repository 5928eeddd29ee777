package dev.millrace.sql.table;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.profile.log.QueryLogs;
import dev.millrace.sql.catalog.Catalog;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.settings.Settings;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Setting;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/// Finds tables by name: those of the catalog, and those of the database `system`.
///
/// @param database of a name that has none
public record Tables(Catalog catalog, QueryLogs logs, String database) {
    private static final List<String> SYSTEM =
            List.of("databases", "numbers", "one", "query_log", "tables", "trace_log");
    private static final Set<String> LOCAL_ENGINES = Set.of("mergetree", "memory", "log", "tinylog", "stripelog");

    /// The names of a database's tables.
    public List<String> names(String inDatabase) {
        catalog.requireDatabase(inDatabase);
        return inDatabase.equals(Catalog.SYSTEM_DATABASE) ? SYSTEM : catalog.tables(inDatabase);
    }

    public Optional<Definition> find(TableId name) {
        return catalog.find(name.orIn(database));
    }

    public Definition definition(From.Table named) {
        return find(named.name()).orElseThrow(() -> {
            TableId id = named.name().orIn(database);
            List<String> known = named.at().blame(() -> names(requireNonNull(id.database())));
            return named.at()
                    .error(
                            known.contains(id.table())
                                    ? id + " is built in"
                                    : "there is no table " + id + Messages.suggest(id.table(), known));
        });
    }

    /// @param settings those of the session, which the table's own and then `statement` override
    public Table open(From.Table named, Settings settings, List<Setting> statement) {
        TableId id = named.name().orIn(database);
        if (Catalog.SYSTEM_DATABASE.equals(id.database()) && SYSTEM.contains(id.table())) {
            return system(id.table());
        }
        return open(definition(named), settings, statement);
    }

    public Table open(Definition table, Settings settings, List<Setting> statement) {
        Settings own = settings.with(table.engine().settings()).with(statement);
        Expr.Call engine = table.engine().call();
        if (!LOCAL_ENGINES.contains(engine.function().toLowerCase(Locale.ROOT))) {
            return TableFunctions.engine(table, catalog.dataFile(table, "rows"), own);
        }
        if (!engine.arguments().isEmpty()) {
            throw engine.at().error(engine.function() + " takes no arguments; use PARTITION BY and ORDER BY");
        }
        return new LocalTable(table, catalog.databaseFile(table));
    }

    private Table system(String name) {
        return switch (name) {
            case "numbers" -> GivenTable.numbers("number", SqlType.UINT64, 0, Long.MAX_VALUE, 1);
            case "one" -> GivenTable.numbers("dummy", SqlType.UINT8, 0, 1, 1);
            case "query_log" -> GivenTable.of(logs.queryLog());
            case "trace_log" -> GivenTable.of(logs.traceLog());
            case "databases" -> GivenTable.of(TextRows.of("name", catalog.databases()));
            default ->
                GivenTable.of(new TextRows(
                        List.of("database", "name", "engine"),
                        catalog.definitions()
                                .map(table -> List.of(
                                        requireNonNull(table.id().database()),
                                        table.id().table(),
                                        table.engine().call().function()))
                                .toList()));
        };
    }
}
