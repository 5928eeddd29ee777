package dev.millrace.sql.run;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.DataType;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.query.Translation;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.table.Contents;
import dev.millrace.sql.table.ExternalTable;
import dev.millrace.sql.table.GivenTable;
import dev.millrace.sql.table.Keys;
import dev.millrace.sql.table.LocalTable;
import dev.millrace.sql.table.Table;
import dev.millrace.sql.table.TableFunctions;
import dev.millrace.sql.table.WarehouseTable;
import dev.millrace.sql.type.SqlType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Puts the rows of a query into a table, converted exactly to its types, whole or not at all.
final class Insertion {
    private static final String KEY_COLUMN = "partition key ";

    private final Table table;
    private final Scope scope;

    private final boolean draft;

    Insertion(Table table, Scope scope) {
        this(table, scope, false);
    }

    /// @param draft whether the table is yet to be published, and the bad rows with it
    Insertion(Table table, Scope scope, boolean draft) {
        this.draft = draft;
        this.table = table;
        this.scope = scope;
    }

    /// Runs the statement.
    static Receipt run(Statement.Insert insert, Scope scope) {
        Table table = scope.open(insert.target(), insert.partitionBy());
        if (insert.target() instanceof From.Table named
                && table instanceof ExternalTable files
                && files.addsNumberedFiles()) {
            Definitions.rememberNumberedFiles(scope.tables().definition(named), scope);
        }
        var insertion = new Insertion(table, scope);
        List<Statement.ColumnDefinition> filled =
                insertion.named(insert.columns(), insert.target().at());
        Query rows = switch (insert.rows()) {
            case Statement.Rows.Computed(Query query) -> query;
            case Statement.Rows.Formatted text ->
                insertion.withDefaults(
                        TableFunctions.rowsOf(text, asRead(filled, text.at()), scope.settings()), filled);
            case Statement.Rows.FromFile file ->
                insertion.withDefaults(
                        TableFunctions.rowsOf(file, asRead(filled, file.at()), scope.settings()), filled);
        };
        return insertion.insert(rows, filled, insert.target().at());
    }

    /// A field that is empty or absent is read as NULL where its column has a `DEFAULT` to take its place.
    private static List<Statement.ColumnDefinition> asRead(List<Statement.ColumnDefinition> columns, Position at) {
        return columns.stream()
                .map(column -> {
                    if (column.fallback() == null) {
                        return column;
                    }
                    if (column.type().isNullable()) {
                        throw at.error("an empty field could be NULL or the DEFAULT of " + Messages.quote(column.name())
                                + "; leave the column out of the list, or use SELECT");
                    }
                    return new Statement.ColumnDefinition(
                            column.name(), new SqlType.Optional(column.type().bare()), null, null, column.at());
                })
                .toList();
    }

    private Query withDefaults(Table rows, List<Statement.ColumnDefinition> columns) {
        From read = scope.bind(scope.read(rows));
        if (columns.isEmpty()) {
            return Selection.all(read);
        }
        List<Expr> items = columns.stream()
                .map(column -> column.fallback() == null
                        ? Selection.name(column.name())
                        : new Expr.Aliased(
                                new Expr.Call(
                                        "ifNull",
                                        List.of(Selection.name(column.name()), defaultOf(column)),
                                        column.at()),
                                column.name(),
                                column.at()))
                .toList();
        return Selection.select(items, read, List.of(), Position.NONE);
    }

    private static Expr defaultOf(Statement.ColumnDefinition column) {
        return new Expr.Cast(
                column.fallback() == null
                        ? zero(column.type())
                        : column.fallback().value(),
                column.type(),
                column.at());
    }

    /// The table's columns of these names, or all if there are none.
    List<Statement.ColumnDefinition> named(List<Expr.Name> names, Position at) {
        if (table.columns().isEmpty() && !names.isEmpty()) {
            throw at.error(
                    "a list of columns needs a table that declares its own; name the columns with AS in the query");
        }
        List<String> known =
                table.columns().stream().map(Statement.ColumnDefinition::name).toList();
        List<Statement.ColumnDefinition> columns = new ArrayList<>();
        for (Expr.Name name : names) {
            String wanted = name.parts().getFirst();
            if (!known.contains(wanted)) {
                throw name.at()
                        .error("the table has no column " + Messages.quote(wanted) + Messages.suggest(wanted, known));
            }
            if (columns.contains(table.columns().get(known.indexOf(wanted)))) {
                throw name.at().error(Messages.quote(wanted) + " is named twice");
            }
            columns.add(table.columns().get(known.indexOf(wanted)));
        }
        return names.isEmpty() ? table.columns() : columns;
    }

    /// @param filled the columns that the query's fill, by position
    Receipt insert(Query rows, List<Statement.ColumnDefinition> filled, Position at) {
        try {
            return switch (table) {
                case LocalTable local -> store(local, rows, filled);
                case ExternalTable files -> write(files, rows, filled);
                case WarehouseTable warehouse ->
                    send(Selection.of(rows, null, QueryOptions.Composites.JSON, scope), warehouse.sink());
                case GivenTable _ -> throw at.error("these rows can only be read");
            };
        } catch (ExistsException e) {
            throw e.advising(
                    switch (table) {
                        case WarehouseTable _ -> "give mode = 'append' or 'replace'";
                        case ExternalTable files
                        when files.refusesExisting() ->
                            "set s3_truncate_on_insert = 1 to replace it, or s3_create_new_file_on_insert = 1 "
                                    + "to keep it";
                        default -> "another process has made it meanwhile, so run the statement again";
                    });
        }
    }

    /// One transaction, which a kill leaves undone.
    private Receipt store(LocalTable local, Query rows, List<Statement.ColumnDefinition> filled) {
        long startNanos = System.nanoTime();
        JobContext context = scope.context();
        String target = scope.attach(local, false);
        Translation converted = scope.translate(rows, Contents.columnsOf(filled), QueryOptions.Composites.NATIVE);
        Query whole = Selection.select(allColumns(filled), bind(converted, filled), local.sortKeys(), Position.NONE);
        Translation sorted =
                scope.translate(whole, Contents.columnsOf(table.columns()), QueryOptions.Composites.NATIVE);
        List<Input> inputs = scope.inputs();
        context.meter().add(Meter.Count.BYTES_EXPECTED, Math.max(0, Input.totalBytes(inputs)));
        Runnable insert = () -> {
            long count = scope.database()
                    .execute(
                            "INSERT INTO " + target + " " + sorted.sql(),
                            context,
                            converted.keepsOrder() && local.sortKeys().isEmpty());
            context.meter().add(Meter.Count.ROWS_READ, count);
            context.meter().add(Meter.Count.ROWS_WRITTEN, count);
        };
        if (context.journal().isKept()) {
            transact(insert, new LoadMarks(local, scope)::commit);
        } else if (draft) {
            insert.run();
        } else {
            transact(
                    insert,
                    () -> Rejects.of(context).publishWith(() -> scope.database().execute("COMMIT", context)));
        }
        try (var _ = context.meter().busy(Stage.COMMIT)) {
            scope.detach();
        }
        return Receipt.of(inputs, context.meter(), System.nanoTime() - startNanos);
    }

    private void transact(Runnable insert, Runnable commit) {
        scope.database().execute("BEGIN", scope.context());
        try {
            insert.run();
            commit.run();
        } catch (RuntimeException | Error e) {
            try (var uncancelled = new JobContext(scope.context().resources(), Log.NONE)) {
                Cleanup.orWarn(Log.NONE, () -> scope.database().execute("ROLLBACK", uncancelled));
            }
            throw e;
        }
    }

    private Receipt write(ExternalTable files, Query rows, List<Statement.ColumnDefinition> filled) {
        QueryOptions.Composites composites = Selection.composites(files.writtenFormat());
        List<Relation.Column> targets = filled.isEmpty() ? null : Contents.columnsOf(filled);
        List<String> keys = new ArrayList<>();
        List<Expr.Aliased> computed = new ArrayList<>();
        for (Expr key : files.partitionBy()) {
            keys.add(Keys.column(key).orElse(KEY_COLUMN + keys.size()));
            if (Keys.column(key).isEmpty()) {
                computed.add(new Expr.Aliased(key, keys.getLast(), key.at()));
            }
        }
        Sink sink = files.sink(keys, computed.stream().map(Expr.Aliased::alias).toList());
        Source source;
        if (filled.equals(table.columns()) && computed.isEmpty()) {
            source = Selection.of(rows, targets, composites, scope);
        } else {
            Translation converted = scope.translate(rows, targets, QueryOptions.Composites.NATIVE);
            List<Statement.ColumnDefinition> given = filled.isEmpty() ? Definitions.columnsOf(converted) : filled;
            List<Expr> items =
                    Stream.concat(allColumns(given).stream(), computed.stream()).toList();
            Translation whole = scope.translate(
                    Selection.select(items, bind(converted, given), List.of(), Position.NONE), null, composites);
            source = scope.database()
                    .query(whole.sql(), whole.schema(), scope.inputs(), converted.keepsOrder() && whole.keepsOrder());
        }
        Receipt receipt = send(source, sink);
        files.deleteSuperseded(scope.context());
        return receipt;
    }

    private Receipt send(Source source, Sink sink) {
        return Engine.run(new Job(source, List.of(), sink), scope.context());
    }

    /// Lets another query read a translated one.
    private From bind(Translation query, List<Statement.ColumnDefinition> columns) {
        String names = IntStream.range(0, columns.size())
                .mapToObj(index -> "c" + index)
                .collect(Collectors.joining(", "));
        return scope.bind(new Contents.Computed(
                Contents.columnsOf(columns), "(SELECT * FROM (" + query.sql() + ") AS given(" + names + "))"));
    }

    /// Each column of the table in order: as it is given, or else its default.
    private List<Expr> allColumns(List<Statement.ColumnDefinition> given) {
        return (table.columns().isEmpty() ? given : table.columns())
                .stream()
                        .map(column -> {
                            if (given.contains(column)) {
                                return Selection.name(column.name());
                            }
                            return new Expr.Aliased(defaultOf(column), column.name(), column.at());
                        })
                        .toList();
    }

    /// What ClickHouse puts into a column that has no `DEFAULT`.
    private static Expr zero(SqlType type) {
        Position at = Position.NONE;
        if (type.isNullable()) {
            return new Expr.Null(at);
        }
        return switch (type.bare()) {
            case SqlType.Array _ -> new Expr.Call("array", List.of(), at);
            case SqlType.Tuple tuple ->
                new Expr.Call(
                        "tuple", tuple.items().stream().map(Insertion::zero).toList(), at);
            default ->
                switch (type.field("").type()) {
                    case DataType.Text _, DataType.FixedText _, DataType.Binary _ -> new Expr.Text("", at);
                    case DataType.Enumeration names ->
                        new Expr.Text(
                                Collections.min(names.members().entrySet(), Map.Entry.comparingByValue())
                                        .getKey(),
                                at);
                    case DataType.Uuid _ -> new Expr.Text(new UUID(0, 0).toString(), at);
                    case DataType.Json _ -> new Expr.Text("{}", at);
                    case DataType.Time _ -> new Expr.Text("00:00:00", at);
                    default -> new Expr.Whole(BigInteger.ZERO, at);
                };
        };
    }
}
