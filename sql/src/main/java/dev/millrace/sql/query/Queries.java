package dev.millrace.sql.query;

import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Signs;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Translates a query and all queries within it.
final class Queries {
    private static final int MAX_SELECTS = 10_000;

    private final Context context;
    private final Relations relations;
    private final QueryOptions options;
    private final ObjectFilters objectFilters;
    private final ValueRanges valueRanges = new ValueRanges();
    private final List<String> stored = new ArrayList<>();
    private boolean limitsInSourceOrder;
    private int selects;

    Queries(Context context, Relations relations, QueryOptions options) {
        this.context = context;
        this.relations = relations;
        this.options = options;
        this.objectFilters = new ObjectFilters(context);
    }

    Context context() {
        return context;
    }

    Relations relations() {
        return relations;
    }

    QueryOptions options() {
        return options;
    }

    ObjectFilters objectFilters() {
        return objectFilters;
    }

    ValueRanges valueRanges() {
        return valueRanges;
    }

    void noteLimitInSourceOrder() {
        limitsInSourceOrder = true;
    }

    boolean limitsInSourceOrder() {
        return limitsInSourceOrder;
    }

    /// Has a query computed once, and returns the name of its rows.
    String store(String sql) {
        String name = context.newName("q");
        stored.add(name + " AS MATERIALIZED (" + sql + ")");
        return name;
    }

    /// The whole SQL, with the queries that were stored.
    String complete(Plan plan) {
        return (stored.isEmpty() ? "" : "WITH " + Sql.list(stored) + " ") + plan.sql();
    }

    Plan plan(Query query, Scope scope) {
        return plan(query, scope, null);
    }

    /// @param outer the rows around a subquery
    Plan plan(Query query, Scope scope, Subqueries.@Nullable Outer outer) {
        if (++selects > MAX_SELECTS) {
            throw query.at().error("with its WITH tables written out, the query has over " + MAX_SELECTS + " SELECTs");
        }
        return switch (query) {
            case Query.Select select -> new Selection(this, select, scope, outer).plan();
            case Query.Combined combined -> combined(combined, scope);
            case Query.Values values -> values(values, scope);
        };
    }

    private Plan combined(Query.Combined query, Scope scope) {
        Query first = query;
        while (first instanceof Query.Combined combined) {
            first = combined.left();
        }
        Plan left = plan(query.left(), scope);
        Plan right = plan(query.right(), first instanceof Query.Select select ? scope.with(select.with()) : scope);
        int width = left.types().size();
        if (right.types().size() != width) {
            throw query.at()
                    .error("the queries of " + query.operator() + " have " + width + " and "
                            + right.types().size() + " columns; the numbers must agree");
        }
        var conversions = new Conversions(context, query.at());
        List<Value> leftColumns = left.columns();
        List<Value> rightColumns = right.columns();
        List<List<Value>> pairs = IntStream.range(0, width)
                .mapToObj(i -> conversions.unified(
                        List.of(leftColumns.get(i), rightColumns.get(i)),
                        query.operator().name()))
                .toList();
        boolean appends = query.operator() == Query.Operator.UNION && !query.distinct();
        UnaryOperator<List<Value>> keys = columns -> appends ? columns : Signs.after(context, columns);
        Plan upper =
                left.selecting(keys.apply(pairs.stream().map(List::getFirst).toList()));
        Plan lower =
                right.selecting(keys.apply(pairs.stream().map(List::getLast).toList()));
        var both = new Plan(
                "(" + upper.sql() + ") " + query.operator() + (query.distinct() ? " (" : " ALL (") + lower.sql() + ")",
                left.names(),
                upper.types(),
                appends && left.order() == Plan.Order.KEPT && right.order() == Plan.Order.KEPT
                        ? Plan.Order.KEPT
                        : Plan.Order.ANY);
        return both.selecting(both.columns().subList(0, width));
    }

    /// Each value goes to its target's type by itself, so a column may mix spellings such as 1 and '2'.
    private Plan values(Query.Values query, Scope scope) {
        List<Relation.Column> targets = options.targets();
        int width = targets == null ? query.rows().getFirst().size() : targets.size();
        var resolver = new Resolver(
                new Subqueries(this),
                scope,
                new Aliases(),
                Map.of(),
                new Source("", List.of(), 1, Plan.Order.KEPT),
                null);
        Evaluator evaluator = Evaluator.plain(context, Term.Read::value);
        List<List<Value>> columns =
                Stream.<List<Value>>generate(ArrayList::new).limit(width).toList();
        for (List<Expr> row : query.rows()) {
            if (row.size() != width) {
                throw (row.isEmpty() ? query.at() : row.getFirst().at())
                        .error("this row has " + row.size() + " values for " + width + " columns");
            }
            for (int i = 0; i < width; i++) {
                Value value = evaluator.value(resolver.resolve(row.get(i)));
                columns.get(i)
                        .add(
                                targets == null
                                        ? value
                                        : new Conversions(context, row.get(i).at())
                                                .exactly(
                                                        value,
                                                        targets.get(i).type(),
                                                        targets.get(i).name()));
            }
        }
        List<List<Value>> typed = columns.stream()
                .map(column -> new Conversions(context, query.at()).unified(column, "VALUES"))
                .toList();
        String rows = IntStream.range(0, query.rows().size())
                .mapToObj(row -> "("
                        + Sql.list(typed.stream().map(column -> column.get(row)).toList()) + ")")
                .collect(Collectors.joining(", "));
        String header =
                Sql.list(IntStream.range(0, width).mapToObj(i -> "c" + i).toList());
        return new Plan(
                "SELECT * FROM (VALUES " + rows + ") AS given(" + header + ")",
                IntStream.rangeClosed(1, width).mapToObj(i -> "c" + i).toList(),
                typed.stream().map(column -> column.getFirst().type()).toList(),
                Plan.Order.KEPT);
    }
}
