package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Mapping;
import dev.millrace.sql.function.Signs;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// `IN`. A NULL in the set matches nothing, and a NULL on the left gives NULL.
public final class Membership {
    private Membership() {}

    static void define(Library library) {
        library.define("in", 2, Membership::inList).seesNulls();
        library.define("notIn", 2, call -> call.invoke("not", inList(call))).seesNulls();
    }

    private static Value inList(Call call) {
        Value value = call.argument(0);
        Value set = call.argument(1);
        if (value.is(Kind.NOTHING)) {
            return Literals.NULL;
        }
        boolean single = depth(set.type()) <= depth(value.type());
        if (!single && set.is(Kind.ARRAY) && set.constant() == null) {
            Mapping matches = Mapping.of(new Call(
                    call.name(),
                    item -> Comparisons.compare(call, value, "=", item.getFirst()),
                    List.of(set),
                    call.at(),
                    call.context()));
            return result(
                    value, "list_contains(" + matches.transform(matches.body().condition()) + ", true)", true);
        }
        List<Value> given = single
                ? List.of(set)
                : set.constant() instanceof List<?> list
                        ? list.stream().map(Value.class::cast).toList()
                        : set.fields();
        List<Value> items =
                given.stream().filter(item -> !item.is(Kind.NOTHING)).toList();
        if (items.isEmpty()) {
            return result(value, "false", true);
        }
        if (!value.is(Kind.TUPLE)
                && items.stream()
                        .noneMatch(item -> isRounded(value, item) || (value.is(Kind.FLOAT) && isZeroOrNan(item)))) {
            List<Operands> pairs =
                    items.stream().map(item -> operands(call, value, item)).toList();
            Map<Value, List<Value>> byLeft = pairs.stream()
                    .collect(Collectors.groupingBy(
                            Operands::left,
                            LinkedHashMap::new,
                            Collectors.mapping(Operands::right, Collectors.toList())));
            String test = byLeft.entrySet().stream()
                    .map(group -> group.getKey() + " IN (" + Sql.list(group.getValue()) + ")")
                    .collect(Collectors.joining(" OR "));
            return result(
                    value, test, items.stream().anyMatch(item -> item.type().isNullable()));
        }
        return result(
                value,
                items.stream()
                        .map(item -> item.constant() == null
                                ? Comparisons.compare(call, value, "=", item).condition()
                                : sameKey(call, value, item))
                        .collect(Collectors.joining(" OR ")),
                true);
    }

    private static boolean isZeroOrNan(Value item) {
        return item.constant() instanceof Literals.Real real
                ? !(Math.abs(real.value()) > 0)
                : BigInteger.ZERO.equals(item.constant());
    }

    /// A BOOLEAN for equality as a set or a join sees it: NaN matches NaN, and 0 does not match -0.
    public static String sameKey(Call call, Value left, Value right) {
        String equal = Comparisons.compare(call, left, "=", right).condition();
        if (left.is(Kind.TUPLE) && right.is(Kind.TUPLE)) {
            return IntStream.range(0, left.fields().size())
                    .mapToObj(i -> sameKey(call, left.field(i), right.field(i)))
                    .collect(Collectors.joining(" AND ", "(", ")"));
        }
        String signs = andSameSigns(call, left, right);
        if (signs.isEmpty() || isRounded(left, right)) {
            return equal;
        }
        Operands operands = Operands.of(call, left, right, false);
        return Sql.fill("($1 = $2$3)", operands.left(), operands.right(), signs);
    }

    /// What follows a test of equality so that it tells 0 from -0, which is nothing unless the values hold floats.
    public static String andSameSigns(Call call, Value left, Value right) {
        if (left.is(Kind.NOTHING)
                || right.is(Kind.NOTHING)
                || Signs.of(call.context(), List.of(left, right)).isEmpty()) {
            return "";
        }
        Operands operands = Operands.of(call, left, right, false);
        List<Value> ours = Signs.of(call.context(), List.of(operands.left()));
        List<Value> theirs = Signs.of(call.context(), List.of(operands.right()));
        return IntStream.range(0, ours.size())
                .mapToObj(i -> " AND " + ours.get(i) + " IS NOT DISTINCT FROM " + theirs.get(i))
                .collect(Collectors.joining());
    }

    /// ClickHouse would cut a finer time down to the type on the left.
    private static Operands operands(Call call, Value value, Value item) {
        if (item.is(Kind.DATE_TIME)
                && (value.is(Kind.DATE)
                        || (value.is(Kind.DATE_TIME) && Types.scale(value.type()) < Types.scale(item.type())))) {
            throw call.at()
                    .error("IN cannot match " + value.type() + " with the finer " + item.type()
                            + "; convert them to one type");
        }
        return Operands.of(call, value, item, false);
    }

    private static boolean isRounded(Value left, Value right) {
        return Comparisons.isRounded(left, right) || Comparisons.isRounded(right, left);
    }

    /// How deeply arrays and tuples are nested.
    private static int depth(SqlType type) {
        return switch (type.bare()) {
            case SqlType.Array(SqlType item) -> 1 + depth(item);
            case SqlType.Tuple(List<SqlType> items) ->
                1 + items.stream().mapToInt(Membership::depth).max().orElse(0);
            default -> 0;
        };
    }

    /// Whether the call's one argument is among the rows of a table.
    public static Value inTable(Call call, String table, List<Value> columns) {
        Value value = call.argument(0);
        if (value.is(Kind.NOTHING)) {
            return Literals.NULL;
        }
        // Within one column of tuples NULL does match NULL, as it does within DuckDB's lists.
        boolean whole = value.is(Kind.TUPLE)
                && columns.size() == 1
                && columns.getFirst().is(Kind.TUPLE);
        List<Value> left = whole
                ? List.of(Literals.array(value.type(), List.of(value)))
                : value.is(Kind.TUPLE) ? value.fields() : List.of(value);
        List<Value> right = whole ? List.of(Literals.array(columns.getFirst().type(), columns)) : columns;
        if (left.size() != right.size()) {
            throw call.at()
                    .error("IN has " + left.size() + " on its left and " + right.size()
                            + " on its right; the numbers of columns must agree");
        }
        if (IntStream.range(0, left.size()).anyMatch(i -> isRounded(left.get(i), right.get(i)))) {
            throw call.at()
                    .error("IN with a subquery cannot match 64-bit integers and floats; convert them to one type");
        }
        List<Operands> pairs = IntStream.range(0, left.size())
                .mapToObj(i -> operands(call, left.get(i), right.get(i)))
                .toList();
        String test = Sql.fill(
                "($1) IN (SELECT $2 FROM $3 WHERE $4)",
                Sql.list(Signs.after(
                        call.context(), pairs.stream().map(Operands::left).toList())),
                Sql.list(Signs.after(
                        call.context(), pairs.stream().map(Operands::right).toList())),
                table,
                right.stream().map(column -> column + " IS NOT NULL").collect(Collectors.joining(" AND ")));
        return result(value, test, left.stream().anyMatch(item -> item.type().isNullable()));
    }

    /// @param loose whether the test may be NULL for a value that is not, or the other way round
    private static Value result(Value value, String test, boolean loose) {
        boolean nullable = value.type().isNullable();
        String exact = !loose
                ? test
                : Sql.fill(
                        nullable ? "CASE WHEN $2 IS NOT NULL THEN coalesce($1, false) END" : "coalesce($1, false)",
                        test,
                        value);
        return Value.ofTest(exact).as(Types.nullableIf(nullable, SqlType.UINT8));
    }
}
