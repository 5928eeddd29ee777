package dev.millrace.sql.query;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Signs;
import dev.millrace.sql.function.SortKeys;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.function.aggregate.Aggregate;
import dev.millrace.sql.function.aggregate.Over;
import dev.millrace.sql.function.aggregate.WindowFunctions;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.syntax.Window;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// The rows of one `SELECT`, as its clauses act on them one after another. Each step that adds columns is a subquery,
/// which DuckDB flattens.
final class Steps implements Evaluator.Rows {
    private final Context context;
    private final Evaluator evaluator;
    private final boolean joined;
    private final List<String> conditions = new ArrayList<>();
    private Map<Term, Value> computed = new HashMap<>();
    private String from;
    private Plan.Order order;
    private boolean grouped;
    private @Nullable String sequence;

    Steps(Context context, Source source) {
        this.context = context;
        this.evaluator = new Evaluator(context, this);
        this.joined = source.tables() > 1;
        this.from = source.from();
        this.order = source.order();
    }

    Evaluator evaluator() {
        return evaluator;
    }

    Plan.Order order() {
        return order;
    }

    @Override
    public @Nullable Value known(Term term) {
        return computed.isEmpty() || term instanceof Term.Fixed ? null : computed.get(term);
    }

    @Override
    public Value read(Term.Read column) {
        if (grouped) {
            throw column.site()
                    .at()
                    .error("the column " + Messages.quote(column.site().name())
                            + " is neither in GROUP BY nor within an aggregate function");
        }
        return column.value();
    }

    @Override
    public Value keep(Term term, Value value) {
        keepAll(Map.of(term, value));
        return requireNonNull(computed.get(term));
    }

    private void keepAll(Map<Term, Value> values) {
        wrap("*, " + name(values, computed), "");
    }

    /// Gives each value a column, which it enters in `columns`, and returns the items for a `SELECT`.
    private String name(Map<Term, Value> values, Map<Term, Value> columns) {
        var items = new StringJoiner(", ");
        values.forEach((term, value) -> {
            String name = context.newName("e");
            items.add(value + " AS " + name);
            columns.put(term, Value.of(value.type(), name));
        });
        return items.toString();
    }

    /// Returns the new column's name.
    private String addColumn(String sql) {
        String name = context.newName("e");
        wrap("*, " + sql + " AS " + name, "");
        return name;
    }

    private void wrap(String items, String clauses) {
        from = "(" + select(items) + clauses + ")";
        conditions.clear();
    }

    String select(String items) {
        return "SELECT " + items + " FROM " + from
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    }

    void filter(Term condition, String clause, Position at) {
        String test = evaluator.condition(condition, clause, at);
        // In a join the condition may hold its keys, which DuckDB must be free to move.
        conditions.add(joined ? test : Sql.pinned(test, from));
    }

    /// The sort keys that repeat the present order of rows, if an `ORDER BY` made it.
    List<String> sequence() {
        if (sequence == null && order == Plan.Order.SORTED) {
            sequence = addColumn("row_number() OVER ()");
        }
        return sequence == null ? List.of() : List.of(sequence);
    }

    /// Leaves one row for each value of each set's keys, with only the keys and the aggregates.
    void group(GroupingSets grouping, List<Term.Summary> aggregates) {
        List<Term> keys = grouping.keys();
        Map<Term, Value> keyValues = new LinkedHashMap<>();
        keys.forEach(key -> keyValues.put(key, evaluator.value(key)));
        if (!keys.isEmpty() && !grouping.sets().isEmpty()) {
            keepAll(keyValues);
            keyValues.replaceAll((key, _) -> evaluator.value(key));
        }
        Map<Term, Value> values = new LinkedHashMap<>();
        keyValues.forEach((key, value) -> values.put(key, grouping.result(value)));
        for (Term.Summary summary : aggregates) {
            values.put(
                    summary,
                    summary.function().equals(GroupingSets.GROUPING)
                            ? grouping.lacking(summary, keyValues)
                            : aggregate(summary)
                                    .overGroups(
                                            call(summary),
                                            evaluator.values(summary.parameters()),
                                            grouping.mayBeEmpty(),
                                            () -> sequence().isEmpty() ? "" : " ORDER BY " + sequence));
        }
        Map<Term, Value> columns = new HashMap<>();
        wrap(name(values, columns), grouping.clause(keyValues, context));
        // A constant stays one for the functions that need it so.
        keys.stream()
                .filter(key -> key.parts().stream()
                        .allMatch(part -> part instanceof Term.Fixed || part instanceof Term.Convert))
                .forEach(columns::remove);
        computed = columns;
        grouped = true;
        order = Plan.Order.ANY;
        sequence = null;
    }

    private static Aggregate aggregate(Term.Summary summary) {
        return requireNonNull(Aggregate.named(summary.function(), summary.site().at()));
    }

    private Call call(Term.Summary summary) {
        return evaluator.call(summary.function(), summary.arguments(), summary.site());
    }

    void addWindows(List<Term.Summary> summaries) {
        Map<Term, Value> values = new LinkedHashMap<>();
        for (Term.Summary summary : summaries) {
            Over over = over(requireNonNull(summary.window()), summary.site().at());
            values.put(
                    summary,
                    WindowFunctions.named(summary.function()) != null
                            ? WindowFunctions.apply(call(summary), over)
                            : aggregate(summary)
                                    .overWindow(call(summary), evaluator.values(summary.parameters()), over));
            if (!over.partition().isEmpty() || !over.order().isEmpty()) {
                order = Plan.Order.ANY;
            }
        }
        if (!values.isEmpty()) {
            keepAll(values);
        }
    }

    private Over over(Term.Span span, Position at) {
        Window.Frame frame = span.frame();
        List<Value> partition = detached(evaluator.values(span.partition()));
        if (frame.rows() || !(Over.isOffset(frame.start()) || Over.isOffset(frame.end()))) {
            return new Over(
                    partition, span.order().isEmpty() && frame.rows() ? sequence() : sortKeys(span.order()), frame);
        }
        Value key = span.order().size() == 1
                ? evaluator.value(span.order().getFirst().term())
                : null;
        if (key == null
                || !key.is(Kind.INTEGER, Kind.FLOAT, Kind.DATE, Kind.DATE_TIME)
                || Types.isDateTime64(key.type())) {
            throw at.error("a RANGE frame with an offset needs ORDER BY one integer, float, Date or DateTime");
        }
        if (key.type().isNullable()) {
            // ClickHouse measures from whatever number lies beneath a NULL.
            String refusal = Sql.failure("a RANGE frame with an offset is not supported for a NULL in ORDER BY; "
                    + "leave out such rows or use ifNull");
            // DuckDB takes no expression that may fail as the key of such a frame, but it takes a column.
            key = Value.of(key.type().bare(), addColumn(Sql.fill("coalesce($1, $2)", key, refusal)));
        }
        Value number = key.is(Kind.FLOAT)
                ? key
                : Value.of(
                        SqlType.INT64,
                        Conversions.unscaled(
                                new Conversions(context, at).cast(key, Types.nullable(Types.decimal(20, 0)))));
        return new Over(
                partition,
                SortKeys.of(
                                context,
                                number,
                                span.order().getFirst().descending(),
                                span.order().getFirst().nullsFirst())
                        .toList(),
                frame);
    }

    private List<Value> detached(List<Value> keys) {
        return keys.stream().map(key -> SortKeys.detached(context, key)).toList();
    }

    List<String> sortKeys(List<Term.Key> keys) {
        return keys.stream()
                .flatMap(key -> SortKeys.of(context, evaluator.value(key.term()), key.descending(), key.nullsFirst()))
                .toList();
    }

    /// Keeps some rows for each value of the keys, counted in the given order.
    void limitBy(List<Term> keys, List<String> sortKeys, Query.Limit limit) {
        String rank = context.newName("e");
        String over = new Over(detached(Signs.after(context, evaluator.values(keys))), sortKeys, Over.DEFAULT_FRAME)
                .unframed();
        wrap("*, row_number()" + over + " AS " + rank, "");
        conditions.add(rank + " > " + limit.offset());
        if (limit.count() != null) {
            conditions.add(rank + " - " + limit.offset() + " <= " + limit.count());
        }
        order = Plan.Order.ANY;
    }
}
