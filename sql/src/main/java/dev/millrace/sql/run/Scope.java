package dev.millrace.sql.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.file.ValueRange;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.local.StandardStreams;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.table.FileTable;
import dev.millrace.profile.log.QueryLogs;
import dev.millrace.sql.catalog.Definition;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.duck.Scan;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.query.QueryOptions;
import dev.millrace.sql.query.Relation;
import dev.millrace.sql.query.Relations;
import dev.millrace.sql.query.Translation;
import dev.millrace.sql.query.Translator;
import dev.millrace.sql.settings.Option;
import dev.millrace.sql.settings.Settings;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Setting;
import dev.millrace.sql.syntax.TableId;
import dev.millrace.sql.table.Contents;
import dev.millrace.sql.table.ExternalTable;
import dev.millrace.sql.table.LocalTable;
import dev.millrace.sql.table.Table;
import dev.millrace.sql.table.TableFunctions;
import dev.millrace.sql.table.Tables;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What one statement reads: its tables, each looked up once, and their scans and attached files.
public final class Scope implements Relations, AutoCloseable {
    /// Files that a query scans, and how to scan fewer of them.
    private record Prunable(Contents.InFiles contents, Scan scan) {
        Prunable within(List<ValueRange> ranges) {
            FileTable fewer = contents.files().within(ranges);
            scan.replace(contents.plan(fewer));
            return new Prunable(new Contents.InFiles(contents.columns(), fewer, contents.order()), scan);
        }
    }

    private final Tables tables;
    private final Settings session;
    private final List<Setting> own;
    private final Settings settings;
    private final Supplier<Database> database;
    private final StandardInput input;
    private final JobContext context;

    private final IdentityHashMap<Object, Contents> found = new IdentityHashMap<>();
    private final Map<Relation, Prunable> prunable = new HashMap<>();
    private final List<Scan> scans = new ArrayList<>();
    private final Set<String> attached = new LinkedHashSet<>();
    private long storedRows;

    /// @param own the statement's settings
    /// @param database starts DuckDB when it is first asked for
    public Scope(
            Tables tables,
            Settings session,
            List<Setting> own,
            Supplier<Database> database,
            StandardInput input,
            JobContext context) {
        this.input = input;
        this.tables = tables;
        this.session = session;
        this.own = own;
        this.settings = session.with(own);
        this.database = database;
        this.context = context;
    }

    Tables tables() {
        return tables;
    }

    Settings settings() {
        return settings;
    }

    Database database() {
        return database.get();
    }

    JobContext context() {
        return context;
    }

    Table open(Definition table) {
        return tables.open(table, session, own);
    }

    /// A table or a table function.
    Table open(From named, @Nullable Expr partitionBy) {
        return named instanceof From.Function function
                ? TableFunctions.function(function.call(), partitionBy, settings)
                : tables.open((From.Table) named, session, own);
    }

    /// Gives rows a name that only this statement's own queries know.
    From.Table bind(Contents contents) {
        var name = new From.Table(new TableId("", "rows"), null, Position.NONE);
        found.put(name, contents);
        return name;
    }

    /// The rows of a table or a table function.
    Contents contents(From named) {
        return found.computeIfAbsent(
                named instanceof From.Function function ? function.call() : named, _ -> read(open(named, null)));
    }

    Contents read(Table table) {
        if (table instanceof ExternalTable files && files.address().location().store() instanceof StandardStreams) {
            input.take(files.at());
        }
        try (var _ = context.meter().busy(Stage.PLAN)) {
            return table.read(context);
        }
    }

    @Override
    public Relation table(From.Table table) {
        return relation(contents(table));
    }

    @Override
    public Relation function(Expr.Call call) {
        return relation(contents(new From.Function(call, null, call.at())));
    }

    private Relation relation(Contents contents) {
        return switch (contents) {
            case Contents.Computed computed -> new Relation(computed.from(), computed.columns());
            case Contents.Stored stored -> new Relation(attach(stored.table(), true), stored.columns());
            case Contents.Scanned scanned ->
                new Relation(withArrays(scan(scanned.plan()).from(), scanned.columns()), scanned.columns());
            case Contents.InFiles files -> {
                Scan scan = scan(files.plan(files.files()));
                var relation = new Relation(scan.from(), files.columns());
                prunable.put(relation, new Prunable(files, scan));
                yield relation;
            }
        };
    }

    private static String withArrays(String scan, List<Relation.Column> columns) {
        if (columns.stream().noneMatch(column -> column.type().isComposite())) {
            return scan;
        }
        return IntStream.range(0, columns.size())
                .mapToObj(index -> Sql.scanned("c" + index, columns.get(index).type()) + " AS c" + index)
                .collect(Collectors.joining(", ", "(SELECT ", " FROM " + scan + ")"));
    }

    private Scan scan(ReadPlan plan) {
        scans.add(database().scan(plan));
        return scans.getLast();
    }

    /// Returns the table's name in DuckDB. A table that is to be written must be attached before it is read.
    String attach(LocalTable table, boolean readOnly) {
        if (!attached.contains(table.alias())) {
            try {
                database().attach(table.file(), table.alias(), readOnly);
            } catch (JobException e) {
                throw new JobException(
                        "cannot open the table " + table.definition().id() + ": " + e.getMessage(), e);
            }
            attached.add(table.alias());
        }
        return table.rows();
    }

    /// Translates a query, and leaves out the objects and row groups that its conditions rule out.
    Translation translate(Query query, @Nullable List<Relation.Column> targets, QueryOptions.Composites composites) {
        database(); // It starts while the sources are listed.
        QueryLogs logs = tables.logs();
        var options = new QueryOptions(
                targets,
                composites,
                settings.isOn(Option.JOIN_USE_NULLS),
                ZoneOffset.UTC,
                tables.database(),
                (address, line) -> line ? logs.line(address) : logs.symbol(address));
        Translation translation = Translator.translate(query, this, options);
        translation.install(database());
        translation
                .valueRanges()
                .forEach((relation, ranges) -> prunable.computeIfPresent(relation, (_, files) -> files.within(ranges)));
        translation
                .objectFilters()
                .forEach((relation, condition) ->
                        Optional.ofNullable(prunable.get(relation)).ifPresent(files -> prune(files, condition)));
        return translation;
    }

    private void prune(Prunable table, String condition) {
        List<Integer> kept = table.contents.objectsWhere(condition, database(), context);
        table.scan.replace(table.contents.plan(table.contents.files().keep(kept)));
    }

    /// The objects that the statement's queries scan.
    List<Input> scannedInputs() {
        return scans.stream()
                .flatMap(scan -> scan.plan().inputs().stream())
                .distinct()
                .toList();
    }

    /// As [#scannedInputs], but without any the query itself is the input.
    List<Input> inputs() {
        List<Input> inputs = scannedInputs();
        return inputs.isEmpty() ? List.of(new Input("the query", -1, "")) : inputs;
    }

    /// Has all the rows of a local table count as scanned, which DuckDB does not report.
    void countAsScanned(LocalTable table) {
        List<List<@Nullable Object>> count = database().rows("SELECT count(*) FROM " + attach(table, true), context);
        storedRows += (Long) requireNonNull(count.getFirst().getFirst());
    }

    /// Counts the rows that were scanned beyond those of the result as read and filtered.
    public void countFilteredRows() {
        Meter meter = context.meter();
        long counted = meter.get(Meter.Count.ROWS_READ) - meter.get(Meter.Count.ROWS_REJECTED);
        long filtered = Math.max(
                0, storedRows + scans.stream().mapToLong(Scan::rowsRead).sum() - counted);
        meter.add(Meter.Count.ROWS_READ, filtered);
        meter.add(Meter.Count.ROWS_FILTERED, filtered);
    }

    /// Lets other processes have the tables. It never fails: what was committed is in their write-ahead logs, and a
    /// statement that was taken for failed would be run again.
    void detach() {
        for (String alias : attached) {
            try {
                database().detach(alias);
            } catch (JobException e) {
                context.log().log(Log.Level.DEBUG, "The write-ahead log is left for later: " + e.getMessage());
            }
        }
        attached.clear();
    }

    @Override
    public void close() {
        scans.forEach(Scan::close);
        detach();
    }
}
