package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.Map;

/// Compares values. NaN equals nothing, and is neither less nor greater than anything.
final class Comparisons {
    /// Up to here every integer is a Float64.
    private static final double EXACT_FLOATS = 0x1p53;

    private Comparisons() {}

    static void define(Library library) {
        Map.of(
                        "equals",
                        "=",
                        "notEquals",
                        "<>",
                        "less",
                        "<",
                        "greater",
                        ">",
                        "lessOrEquals",
                        "<=",
                        "greaterOrEquals",
                        ">=")
                .forEach((name, operator) -> library.define(
                                name, 2, call -> compare(call, call.argument(0), operator, call.argument(1)))
                        .strict());
        library.define("isNotDistinctFrom", 2, call -> Value.ofTest(same(call, call.argument(0), call.argument(1))))
                .seesNulls();
        library.define(
                        "isDistinctFrom",
                        2,
                        call -> Value.ofTest("NOT " + same(call, call.argument(0), call.argument(1))))
                .seesNulls();
    }

    /// A BOOLEAN for equality in which NULL equals NULL, and NaN equals NaN.
    static String same(Call call, Value left, Value right) {
        if (left.is(Kind.NOTHING) || right.is(Kind.NOTHING)) {
            return Sql.fill("($1 IS NULL AND $2 IS NULL)", left, right);
        }
        if (isRounded(left, right) || isRounded(right, left)) {
            return Sql.fill(
                    "coalesce($1, $2 IS NULL AND $3 IS NULL)",
                    compare(call, left, "=", right).condition(),
                    left,
                    right);
        }
        Operands operands = Operands.of(call, left, right, false);
        return Sql.fill("($1 IS NOT DISTINCT FROM $2)", operands.left(), operands.right());
    }

    static Value compare(Call call, Value left, String operator, Value right) {
        if (left.is(Kind.NOTHING) || right.is(Kind.NOTHING)) {
            return Literals.NULL;
        }
        if (left.is(Kind.TUPLE) && right.is(Kind.TUPLE)) {
            return tuples(call, left.fields(), operator, right.fields());
        }
        Operands operands = Operands.of(call, left, right, !isEquality(operator));
        String test = operands.left() + " " + operator + " " + operands.right();
        if (isRounded(left, right) || isRounded(right, left)) {
            test = Sql.fill(
                    "CASE WHEN $1 = $2 THEN CAST($3 AS HUGEINT) $4 CAST($5 AS HUGEINT) ELSE $6 END",
                    operands.left(),
                    operands.right(),
                    left,
                    operator,
                    right,
                    test);
        }
        // To DuckDB NaN equals itself and is the greatest float.
        boolean leftIsGreater = operator.startsWith(">");
        boolean exposed =
                isEquality(operator) ? mayBeNan(left) && mayBeNan(right) : mayBeNan(leftIsGreater ? left : right);
        if (exposed) {
            String isNan = Sql.fill(
                    "(isnan($1) AND $2 IS NOT NULL)", leftIsGreater ? left : right, leftIsGreater ? right : left);
            test += (operator.equals("<>") ? " OR " : " AND NOT ") + isNan;
        }
        return Value.ofTest(test)
                .as(Types.nullableIf(left.type().isNullable() || right.type().isNullable(), SqlType.UINT8));
    }

    private static boolean isEquality(String operator) {
        return operator.equals("=") || operator.equals("<>");
    }

    private static boolean mayBeNan(Value value) {
        return value.is(Kind.FLOAT) && !(value.constant() instanceof Literals.Real real && !Double.isNaN(real.value()));
    }

    /// Whether an integer may seem to equal a float only because it was rounded to one.
    static boolean isRounded(Value integer, Value real) {
        return integer.is(Kind.INTEGER)
                && real.is(Kind.FLOAT)
                && Types.range(integer.type()).bits() == Long.SIZE
                && !(real.constant() instanceof Literals.Real literal && Math.abs(literal.value()) < EXACT_FLOATS);
    }

    private static Value tuples(Call call, List<Value> left, String operator, List<Value> right) {
        if (left.size() != right.size()) {
            throw call.error("cannot compare tuples of " + left.size() + " and " + right.size() + " items");
        }
        Value result = compare(call, left.getLast(), operator, right.getLast());
        for (int i = left.size() - 2; i >= 0; i--) {
            Value first = compare(call, left.get(i), isEquality(operator) ? operator : "=", right.get(i));
            if (first.is(Kind.NOTHING) || result.is(Kind.NOTHING)) {
                return Literals.nullOf(SqlType.UINT8);
            }
            result = call.invoke(operator.equals("<>") ? "or" : "and", first, result);
            if (!isEquality(operator)) {
                result = call.invoke("or", compare(call, left.get(i), operator.substring(0, 1), right.get(i)), result);
            }
        }
        return result;
    }
}
