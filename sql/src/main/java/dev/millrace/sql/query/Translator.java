package dev.millrace.sql.query;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.function.CompositeText;
import dev.millrace.sql.function.Context;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.function.aggregate.Aggregate;
import dev.millrace.sql.function.aggregate.WindowFunctions;
import dev.millrace.sql.function.operator.Operators;
import dev.millrace.sql.function.scalar.ScalarFunctions;
import dev.millrace.sql.syntax.Position;
import dev.millrace.sql.syntax.Query;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Translates queries from ClickHouse's dialect into DuckDB's. Whatever is wrong or not supported is a `UsageException`
/// that names it and its position.
public final class Translator {
    static final Library LIBRARY = new Library(Stream.concat(Operators.GROUPS.stream(), ScalarFunctions.GROUPS.stream())
            .toList());

    private Translator() {}

    /// The result can run once it is [installed][Translation#install].
    public static Translation translate(Query query, Relations relations, QueryOptions options) {
        var context = new Context(LIBRARY, options.zone(), options.database(), options.symbols(), Instant.now());
        var queries = new Queries(context, relations, options);
        Plan plan = queries.plan(query, Scope.EMPTY);
        List<Relation.Column> targets = options.targets();
        List<Value> columns = targets == null
                ? plan.columns()
                : converted(plan.columns(), targets, new Conversions(context, query.at()), query.at());
        List<String> names = distinct(
                targets == null
                        ? plan.names()
                        : targets.stream().map(Relation.Column::name).toList());
        Plan result = plan.selecting(spelled(columns, context, options, query.at()));
        var schema = new Schema(IntStream.range(0, names.size())
                .mapToObj(i -> field(names.get(i), columns.get(i).type(), context, options))
                .toList());
        return new Translation(
                queries.complete(result),
                schema,
                Plan.typesOf(columns),
                queries.objectFilters().all(),
                queries.valueRanges().all(),
                plan.order() == Plan.Order.KEPT || queries.limitsInSourceOrder(),
                context.routines());
    }

    /// The names of all functions, in order.
    public static List<String> functionNames() {
        return Stream.of(LIBRARY.names(), Aggregate.names(), WindowFunctions.names(), List.of("arrayJoin"))
                .flatMap(List::stream)
                .sorted()
                .toList();
    }

    private static List<Value> converted(
            List<Value> columns, List<Relation.Column> targets, Conversions conversions, Position at) {
        if (columns.size() != targets.size()) {
            throw at.error("the query gives " + columns.size() + " columns, and the table takes " + targets.size());
        }
        return IntStream.range(0, columns.size())
                .mapToObj(i -> conversions.exactly(
                        columns.get(i), targets.get(i).type(), targets.get(i).name()))
                .toList();
    }

    /// The same values, with arrays and tuples as the options want them.
    static List<Value> spelled(List<Value> columns, Context context, QueryOptions options, Position at) {
        var text = new CompositeText(
                context,
                options.composites() == QueryOptions.Composites.JSON,
                item -> new Conversions(context, at).exactly(item, Types.nullable(SqlType.STRING), "result"));
        return columns.stream()
                .map(value -> value.type().isComposite() && options.composites() != QueryOptions.Composites.NATIVE
                        ? text.of(value)
                        : value)
                .toList();
    }

    static Field field(String name, SqlType type, Context context, QueryOptions options) {
        Field field = type.field(name);
        boolean literal = type.isComposite() && options.composites() == QueryOptions.Composites.LITERAL;
        return new Field(name, literal ? DataType.STRING : context.data(type), field.nullable(), field.declared());
    }

    /// A name that is taken already gets `_1`, `_2`, ...
    static List<String> distinct(List<String> names) {
        Set<String> written = Set.copyOf(names);
        Set<String> result = new LinkedHashSet<>();
        for (String name : names) {
            String free = name;
            for (int number = 1; result.contains(free) || (number > 1 && written.contains(free)); number++) {
                free = name + "_" + number;
            }
            result.add(free);
        }
        return List.copyOf(result);
    }
}
