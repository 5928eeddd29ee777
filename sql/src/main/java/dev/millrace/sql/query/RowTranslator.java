package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.From;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.type.SqlType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Translates `SELECT items WHERE condition` for rows that come a batch at a time, and refuses by name whatever would
/// need another row. The condition and the items become queries of their own, so that a column that neither computes
/// with never enters DuckDB, and no item is computed for a row that is left out.
public final class RowTranslator {
    private static final QueryOptions OPTIONS =
            new QueryOptions(null, QueryOptions.Composites.JSON, false, ZoneOffset.UTC, "default");

    /// Stands for the rows until they are known. No other SQL holds a NUL.
    private static final String ROWS = "\0";

    /// A table can be named only after `IN`.
    private static final Relations NO_TABLES = new Relations() {
        @Override
        public Relation table(From.Table table) {
            throw needsOtherRows("IN with a table", table.at());
        }

        @Override
        public Relation function(Expr.Call call) {
            throw needsOtherRows("a subquery", call.at());
        }
    };

    private final Context context;
    private final Queries queries;
    private final Relation relation;
    private final Source source;
    private final Aliases aliases;
    private final Resolver resolver;
    private final Map<Value, Integer> indexes = new HashMap<>();
    private final List<Term> computed = new ArrayList<>();
    private final List<RowPlan.Item> items = new ArrayList<>();
    private RowPlan.@Nullable Step values;
    private RowPlan.@Nullable Step test;

    /// Call [#select], then [#where] if there is a condition, and then [#plan].
    ///
    /// @param select of which only the aliases count here
    /// @param now what `now()` gives
    public RowTranslator(List<Relation.Column> columns, Query.Select select, Instant now) {
        this.context = new Context(Translator.LIBRARY, OPTIONS.zone(), OPTIONS.database(), OPTIONS.symbols(), now);
        this.queries = new Queries(context, NO_TABLES, OPTIONS);
        this.relation = new Relation(ROWS, columns);
        List<Source.Member> members = new ArrayList<>();
        for (Relation.Column column : columns) {
            int index = members.size();
            Value value = Value.of(column.type(), Sql.scanned("c" + index, column.type()));
            members.add(Source.Member.of(relation, index, List.of(), value));
            indexes.put(value, index);
        }
        this.source = queries.valueRanges().register(new Source(ROWS, members, 1, Plan.Order.KEPT), relation);
        this.aliases = new Aliases(select);
        this.resolver = new Resolver(new Subqueries(queries), Scope.EMPTY, aliases, Map.of(), source, null);
    }

    public RowTranslator select(List<Expr> written) {
        Selection.Items selected = Selection.Items.of(written, source, resolver, aliases);
        List<String> names = Translator.distinct(selected.names());
        for (Term term : selected.terms()) {
            String name = names.get(items.size());
            if (term instanceof Term.Read column) {
                items.add(new RowPlan.Item(name, false, requireNonNull(indexes.get(column.value()))));
            } else {
                items.add(new RowPlan.Item(name, true, computed.size()));
                computed.add(term);
            }
        }
        if (!computed.isEmpty()) {
            List<Integer> reads = reads(computed);
            var steps = new Steps(context, source);
            List<Value> results = steps.evaluator().values(computed);
            List<Field> fields = items.stream()
                    .filter(RowPlan.Item::computed)
                    .map(item -> Translator.field(
                            item.name(), results.get(item.index()).type(), context, OPTIONS))
                    .toList();
            values = step(steps, Translator.spelled(results, context, OPTIONS, Position.NONE), reads, fields);
        }
        return this;
    }

    public RowTranslator where(Expr written) {
        Term condition = resolver.resolve(written);
        List<Integer> reads = reads(List.of(condition));
        var steps = new Steps(context, source);
        String sql = steps.evaluator().condition(condition, "WHERE", written.at());
        refuseSharedRandom(condition, steps);
        // Like WHERE, and unlike a plain column, CASE computes each part of a condition only for the rows still open.
        Value passes = Value.of(SqlType.BOOL, "CASE WHEN " + sql + " THEN true ELSE false END");
        test = step(steps, List.of(passes), reads, List.of(new Field("passes", DataType.BOOL, false)));
        queries.objectFilters().learn(condition);
        queries.valueRanges().learn(source, condition);
        return this;
    }

    public RowPlan plan() {
        return new RowPlan(
                test,
                values,
                List.copyOf(items),
                queries.objectFilters().all().get(relation),
                queries.valueRanges().all().getOrDefault(relation, List.of()),
                context.routines());
    }

    /// All mentions of a random function must have one value in a row, which two queries cannot give.
    private void refuseSharedRandom(Term condition, Steps steps) {
        for (Term part : condition.parts()) {
            if (part instanceof Term.Apply call
                    && steps.known(part) != null
                    && computed.stream().anyMatch(item -> item.parts().contains(part))) {
                throw call.site()
                        .at()
                        .error(call.site().name() + " cannot stand in both the condition and the columns");
            }
        }
    }

    private static RowPlan.Step step(Steps steps, List<Value> results, List<Integer> reads, List<Field> fields) {
        String sql = steps.select(Plan.items(results));
        return new RowPlan.Step(rows -> sql.replace(ROWS, rows), reads, new Schema(fields));
    }

    /// The columns that the terms read, all in one row.
    private List<Integer> reads(List<Term> terms) {
        Set<Integer> reads = new TreeSet<>();
        terms.stream().flatMap(term -> term.parts().stream()).forEach(part -> {
            switch (part) {
                case Term.Read column -> reads.add(requireNonNull(indexes.get(column.value())));
                case Term.Nested nested ->
                    throw needsOtherRows(nested.site().name(), nested.site().at());
                case Term.In in ->
                    throw needsOtherRows(in.site().name(), in.site().at());
                case Term.Summary summary ->
                    throw needsOtherRows(
                            (summary.window() == null ? "the aggregate function " : "the window function ")
                                    + summary.site().name(),
                            summary.site().at());
                case Term.Apply apply
                when apply.isArrayJoin() ->
                    throw needsOtherRows("arrayJoin", apply.site().at());
                default -> {}
            }
        });
        return List.copyOf(reads);
    }

    private static UsageException needsOtherRows(String what, Position at) {
        return at.error(what + " does not work on one row at a time; use millrace sql");
    }
}
