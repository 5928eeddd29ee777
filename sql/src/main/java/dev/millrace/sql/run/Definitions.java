package dev.millrace.sql.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.catalog.Catalog;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.catalog.WriterGuard;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.query.Translation;
import dev.millrace.sql.settings.Option;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Setting;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.table.Contents;
import dev.millrace.sql.table.ExternalTable;
import dev.millrace.sql.table.LocalTable;
import dev.millrace.sql.table.Table;
import dev.millrace.sql.table.TableFunctions;
import dev.millrace.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Creates, empties and drops tables.
final class Definitions {
    private static final Statement.Engine UNSORTED = new Statement.Engine(
            new Expr.Call("MergeTree", List.of(), Position.NONE),
            null,
            new Statement.Written(Parser.expression("tuple()"), "tuple()"),
            List.of());

    /// Puts the first rows into a table, if there are any.
    private interface Filling extends Function<Insertion, Optional<Receipt>> {}

    /// Another process has created the table meanwhile.
    private static final class Taken extends RuntimeException {}

    private Definitions() {}

    /// A table is published only once its rows are in place, so one that it replaces stays whole until then.
    static Optional<Receipt> create(Statement.CreateTable create, Scope scope) {
        TableId id = create.name().orIn(scope.tables().database());
        if (Catalog.SYSTEM_DATABASE.equals(id.database())) {
            throw create.at().error("the database system holds only built-in tables");
        }
        boolean replace = create.ifExists() == Statement.IfExists.REPLACE;
        if (create.at()
                        .blame(() -> scope.tables().names(requireNonNull(id.database())))
                        .contains(id.table())
                && !replace) {
            return taken(create, id);
        }
        Definition definition = define(create, id, scope);
        Filling rows = insertion -> Optional.ofNullable(create.query())
                .filter(_ -> !create.empty())
                .map(query -> insertion.insert(query, definition.columns(), create.at()));
        try {
            return publish(definition, replace, rows, scope);
        } catch (Taken _) {
            return taken(create, id);
        }
    }

    /// Gives a local table other rows, in one step.
    static Receipt refill(Definition old, Function<Insertion, Receipt> rows, Scope scope) {
        return publish(
                        new Definition(old.id(), old.columns(), old.engine()),
                        true,
                        insertion -> Optional.of(rows.apply(insertion)),
                        scope)
                .orElseThrow();
    }

    private static Optional<Receipt> publish(Definition definition, boolean replace, Filling rows, Scope scope) {
        Catalog catalog = scope.tables().catalog();
        Table table = scope.open(definition);
        check(table, scope);
        Cleanup.orWarn(scope.context().log(), catalog::deleteAbandonedRows);
        try (var _ = catalog.draft(definition)) {
            Optional<Receipt> receipt;
            WriterGuard old;
            try {
                makeStorage(table, scope);
                receipt = rows.apply(new Insertion(table, scope, true));
                scope.detach();
                old = replace ? catalog.guard(definition.id()) : WriterGuard.NONE;
            } catch (RuntimeException | Error e) {
                scope.detach();
                Cleanup.orWarn(scope.context().log(), () -> catalog.deleteRows(definition));
                throw e;
            }
            try (old) {
                Rejects.of(scope.context()).publishWith(() -> {
                    if (!catalog.add(definition, replace)) {
                        catalog.deleteRows(definition);
                        throw new Taken();
                    }
                });
            }
            return receipt;
        }
    }

    private static Optional<Receipt> taken(Statement.CreateTable create, TableId id) {
        if (create.ifExists() == Statement.IfExists.KEEP) {
            return Optional.empty();
        }
        throw new ExistsException("the table " + id + " already exists", "drop it, or use CREATE OR REPLACE TABLE");
    }

    private static Definition define(Statement.CreateTable create, TableId id, Scope scope) {
        Statement.Engine engine = create.engine();
        List<Statement.ColumnDefinition> columns = create.columns();
        if (create.like() instanceof From.Function function) {
            if (engine != null) {
                throw function.at()
                        .error("a table function brings its own engine; to copy its rows, use AS SELECT * FROM it");
            }
            engine = new Statement.Engine(
                    TableFunctions.asEngine(function.call(), scope.settings()), null, null, List.of());
            columns = columns.isEmpty() ? scope.open(function, null).columns() : columns;
        } else if (create.like() instanceof From.Table other) {
            Definition model = scope.tables().definition(other);
            engine = requireNonNullElse(engine, model.engine());
            columns = columns.isEmpty() ? model.columns() : columns;
        }
        engine = requireNonNullElse(engine, UNSORTED);
        if (columns.isEmpty() && create.query() != null) {
            columns = columnsOf(scope.translate(create.query(), null, QueryOptions.Composites.NATIVE));
        } else if (columns.isEmpty()) {
            if (!(scope.open(new Definition(id, columns, engine)) instanceof ExternalTable files)) {
                throw create.at().error("the table needs columns");
            }
            columns = columnsOf(scope.read(files).columns());
        }
        List<Statement.ColumnDefinition> checked = columns;
        var _ = create.at()
                .blame(() -> new Schema(checked.stream()
                        .map(column -> column.type().field(column.name()))
                        .toList()));
        return new Definition(
                id,
                columns,
                new Statement.Engine(
                        TableFunctions.lasting(engine.call()),
                        engine.partitionBy(),
                        engine.orderBy(),
                        engine.settings()));
    }

    private static void makeStorage(Table table, Scope scope) {
        if (table instanceof LocalTable local) {
            String columns = IntStream.range(0, local.columns().size())
                    .mapToObj(index -> "c" + index + " "
                            + Sql.type(local.columns().get(index).type()))
                    .collect(Collectors.joining(", "));
            scope.database()
                    .execute("CREATE TABLE " + scope.attach(local, false) + " (" + columns + ")", scope.context());
        }
    }

    /// Refuses now what would fail every insert: a key or a default that is no expression of the columns.
    private static void check(Table table, Scope scope) {
        List<Expr> expressions = new ArrayList<>(
                table instanceof LocalTable local
                        ? local.sortKeys()
                        : table instanceof ExternalTable files ? files.partitionBy() : List.of());
        table.columns().stream()
                .filter(column -> column.fallback() != null)
                .forEach(column -> expressions.add(
                        new Expr.Cast(requireNonNull(column.fallback()).value(), column.type(), column.at())));
        if (table instanceof ExternalTable files) {
            var _ = files.writtenFormat();
        }
        if (!expressions.isEmpty()) {
            From rows = scope.bind(new Contents.Computed(Contents.columnsOf(table.columns()), "unread"));
            var _ = scope.translate(
                    Selection.select(expressions, rows, List.of(), Position.NONE),
                    null,
                    QueryOptions.Composites.NATIVE);
        }
    }

    static List<Statement.ColumnDefinition> columnsOf(Translation query) {
        return IntStream.range(0, query.types().size())
                .mapToObj(index ->
                        column(query.schema().field(index).name(), query.types().get(index)))
                .toList();
    }

    static List<Statement.ColumnDefinition> columnsOf(List<Relation.Column> columns) {
        return columns.stream()
                .filter(column -> !column.hidden())
                .map(column -> column(column.name(), column.type()))
                .toList();
    }

    private static Statement.ColumnDefinition column(String name, SqlType type) {
        return new Statement.ColumnDefinition(name, type, null, null, Position.NONE);
    }

    static void rememberNumberedFiles(Definition table, Scope scope) {
        Statement.Engine engine = table.engine();
        String mark = Option.READ_NUMBERED_FILES.label();
        if (engine.settings().stream().noneMatch(setting -> setting.name().equals(mark))) {
            List<Setting> settings = Stream.concat(
                            engine.settings().stream(), Stream.of(new Setting(mark, "1", Position.NONE)))
                    .toList();
            scope.tables()
                    .catalog()
                    .add(
                            new Definition(
                                    table.id(),
                                    table.columns(),
                                    new Statement.Engine(
                                            engine.call(), engine.partitionBy(), engine.orderBy(), settings),
                                    table.storage()),
                            true);
        }
    }

    static void truncate(Definition definition, Scope scope) {
        Table table = scope.open(definition);
        if (table instanceof LocalTable local) {
            scope.database().execute("DELETE FROM " + scope.attach(local, false), scope.context());
        } else {
            ((ExternalTable) table).truncate(scope.context());
        }
    }
}
