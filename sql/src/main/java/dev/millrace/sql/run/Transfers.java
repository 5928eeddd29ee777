package dev.millrace.sql.run;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.engine.OneTransaction;
import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Field;
import dev.millrace.sql.catalog.AbandonedRows;
import dev.millrace.sql.catalog.Catalog;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.filter.QueriedSource;
import dev.millrace.sql.filter.RowQuery;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Statement;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.table.Contents;
import dev.millrace.sql.table.GivenTable;
import dev.millrace.sql.table.LocalTable;
import dev.millrace.sql.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Moves rows between a table of the catalog and any other source or sink, as `copy` does with `table:NAME`.
public final class Transfers {
    private Transfers() {}

    /// Returns nothing if there is no such table.
    ///
    /// @param directory where the tables are kept
    public static Optional<List<Field>> columns(TableId table, Path directory) {
        return new Catalog(directory)
                .find(table.orIn(Catalog.DEFAULT_DATABASE))
                .map(found -> found.columns().stream()
                        .map(column -> column.type().field(column.name()))
                        .toList());
    }

    /// @param query null for all rows and columns, here and below
    public static Receipt export(TableId table, @Nullable RowQuery query, Sink sink, Scope scope) {
        Source rows = Selection.of(rows(named(table), query, scope), null, QueryOptions.Composites.JSON, scope);
        return Engine.run(new Job(rows, List.of(), sink), scope.context());
    }

    public static Receipt load(Source source, @Nullable RowQuery query, TableId table, WriteMode mode, Scope scope) {
        Source needed = query == null ? source : new QueriedSource(source, query);
        Contents contents = scope.read(new GivenTable(context -> {
            ReadPlan plan = needed.plan(context);
            return new Contents.Scanned(RowQuery.columns(plan.schema()), plan);
        }));
        return load(contents, query, table, mode, scope);
    }

    public static Receipt load(TableId source, @Nullable RowQuery query, TableId table, WriteMode mode, Scope scope) {
        return load(scope.contents(named(source)), query, table, mode, scope);
    }

    /// Refuses what a copy between files would refuse.
    private static Query rows(From table, @Nullable RowQuery query, Scope scope) {
        if (query == null) {
            return Selection.all(table);
        }
        Contents contents = scope.contents(table);
        var _ = query.plan(contents.columns());
        if (contents instanceof Contents.Stored stored) {
            scope.countAsScanned(stored.table());
        }
        return query.over(table);
    }

    private static Receipt load(
            Contents contents, @Nullable RowQuery query, TableId table, WriteMode mode, Scope scope) {
        JobContext context = scope.context();
        Optional<Table> existing =
                context.journal().isKept() ? scope.tables().find(table).map(scope::open) : Optional.empty();
        if (!context.journal().isKept()
                || existing.filter(found -> !(found instanceof LocalTable)).isPresent()) {
            return fill(contents, query, table, mode, scope);
        }
        List<Input> inputs = contents instanceof Contents.Scanned scanned
                ? scanned.plan().inputs()
                : List.of(new Input("the table", -1, ""));
        OneTransaction.run(
                inputs,
                mode == WriteMode.APPEND,
                new AbandonedRows(scope.tables().catalog()),
                mark -> existing.filter(local -> new LoadMarks((LocalTable) local, scope).contains(mark))
                        .isPresent(),
                () -> fill(contents, query, table, mode, scope),
                context);
        return Receipt.of(inputs, context.meter(), 0); // The session times it.
    }

    /// A table that exists takes the columns by name, and keeps its definition.
    private static Receipt fill(
            Contents contents, @Nullable RowQuery query, TableId table, WriteMode mode, Scope scope) {
        Query rows = rows(scope.bind(contents), query, scope);
        List<Statement.ColumnDefinition> own = query == null
                ? Definitions.columnsOf(contents.columns())
                : Definitions.columnsOf(scope.translate(rows, null, QueryOptions.Composites.NATIVE));
        scope.detach(); // The source may be the very table that is to be written.
        Definition existing = scope.tables().find(table).orElse(null);
        if (existing == null) {
            return Definitions.create(
                            new Statement.CreateTable(
                                    table, Statement.IfExists.FAIL, own, null, null, rows, false, Position.NONE),
                            scope)
                    .orElseThrow();
        }
        if (mode == WriteMode.CREATE) {
            throw new ExistsException(
                    "the table " + existing.id() + " already exists", "use --mode append or --mode replace");
        }
        List<Expr.Name> names = own.stream()
                .map(column -> new Expr.Name(List.of(column.name()), Position.NONE))
                .toList();
        if (mode == WriteMode.APPEND) {
            return Insertion.run(
                    new Statement.Insert(named(table), null, names, new Statement.Rows.Computed(rows)), scope);
        }
        if (!(scope.open(existing) instanceof LocalTable)) {
            throw new UsageException(
                    "the rows of " + existing.id() + " are files; name those as the destination to replace them");
        }
        return Definitions.refill(
                existing,
                insertion -> insertion.insert(rows, insertion.named(names, Position.NONE), Position.NONE),
                scope);
    }

    private static From.Table named(TableId table) {
        return new From.Table(table, null, Position.NONE);
    }
}
