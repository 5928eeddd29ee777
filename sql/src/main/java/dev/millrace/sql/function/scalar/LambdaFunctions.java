package dev.millrace.sql.function.scalar;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Mapping;
import dev.millrace.sql.function.SortKeys;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.function.BiFunction;

/// The functions of arrays that take a lambda, or else work on the items themselves.
final class LambdaFunctions {
    private LambdaFunctions() {}

    static void define(Library library) {
        define(library, "arrayFilter", LambdaFunctions::filter);
        define(library, "arrayFirst", (call, mapping) -> pick(call, mapping, 1));
        define(library, "arrayLast", (call, mapping) -> pick(call, mapping, -1));
        define(
                library,
                "arrayFirstIndex",
                (call, mapping) ->
                        call.sqlCast(Types.UINT32, "coalesce(list_position($1, true), 0)", tests(call, mapping)));
        define(library, "arrayExists", (call, mapping) -> call.test("list_contains($1, true)", tests(call, mapping)));
        define(library, "arrayAll", (call, mapping) -> call.test("NOT list_contains($1, false)", tests(call, mapping)));
        define(library, "arrayCount", (call, mapping) -> call.sqlCast(Types.UINT32, "len($1)", filter(call, mapping)));
        define(library, "arraySort", (call, mapping) -> sort(call, mapping, false));
        define(library, "arrayReverseSort", (call, mapping) -> sort(call, mapping, true));
        define(library, "arraySum", LambdaFunctions::sum);
        define(library, "arrayAvg", LambdaFunctions::average);
        define(library, "arrayMin", (call, mapping) -> extreme(call, mapping, false));
        define(library, "arrayMax", (call, mapping) -> extreme(call, mapping, true));
    }

    private static void define(Library library, String name, BiFunction<Call, Mapping, Value> body) {
        library.define(name, 1, Library.MANY, call -> body.apply(call, Mapping.of(call)))
                .takesLambda();
    }

    /// A LIST of BOOLEANs, none of them NULL.
    private static String tests(Call call, Mapping mapping) {
        if (!mapping.body().is(Kind.INTEGER, Kind.NOTHING)) {
            throw call.error(
                    "needs a condition for each item, not " + mapping.body().type());
        }
        return mapping.transform("coalesce(" + mapping.body().condition() + ", false)");
    }

    private static Value filter(Call call, Mapping mapping) {
        return call.sql(call.type(0), "list_where($1, $2)", call.argument(0), tests(call, mapping));
    }

    private static Value pick(Call call, Mapping mapping, int place) {
        SqlType type = Types.item(call.type(0));
        return call.sql(type, "coalesce($1[$2], $3)", filter(call, mapping), place, Literals.defaultOf(type));
    }

    /// In either direction NaNs come after the numbers, and NULLs last.
    private static Value sort(Call call, Mapping mapping, boolean descending) {
        Value key = SortKeys.comparable(call.context(), mapping.body());
        boolean negated = descending && key.is(Kind.FLOAT);
        String keys = mapping.transform(negated ? "-" + key : key.sql());
        Value sorted = call.sql(
                call.type(0),
                "list_select($1, list_grade_up($2, '$3', 'NULLS LAST'))",
                call.argument(0),
                keys,
                descending && !negated ? "DESC" : "ASC");
        return key.type().isComposite() ? Ordering.withoutNan(call, List.of(mapping.results()), sorted) : sorted;
    }

    private static Value sum(Call call, Mapping mapping) {
        SqlType item = mapping.body().type();
        if (item.isNullable() || !Kind.NUMBER.has(item)) {
            throw call.error("needs numbers that are not Nullable, not " + item);
        }
        SqlType type = switch (Kind.of(item)) {
            case FLOAT -> SqlType.FLOAT64;
            case DECIMAL -> Types.decimal(DataType.Decimal.MAX_PRECISION, Types.scale(item));
            default -> Types.integer(Long.SIZE, Types.range(item).signed());
        };
        return call.sqlCast(type, "coalesce(list_sum($1), 0)", mapping.transform(Sql.cast(mapping.body(), type)));
    }

    private static Value average(Call call, Mapping mapping) {
        return call.sql(
                SqlType.FLOAT64,
                "$1 / greatest(len($2), 1)",
                call.cast(sum(call, mapping), SqlType.FLOAT64),
                call.argument(0));
    }

    /// DuckDB takes NaN for the greatest float, and ClickHouse passes over it.
    private static Value extreme(Call call, Mapping mapping, boolean greatest) {
        Value item = mapping.body();
        if (item.type().isComposite()) {
            throw call.unsupported();
        }
        Ordering.require(call, item.type());
        String found = greatest && item.is(Kind.FLOAT)
                ? "-list_min(" + mapping.transform("-" + item) + ")"
                : (greatest ? "list_max(" : "list_min(") + mapping.results() + ")";
        return call.sql(item.type(), "coalesce($1, $2)", found, Literals.defaultOf(item.type()));
    }
}
