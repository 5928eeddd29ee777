package dev.millrace.sql.function.scalar;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Functions of numbers. Outside a function's domain ClickHouse gives NaN or an infinity, where DuckDB would fail.
final class MathFunctions {
    private static final String NAN = "CAST('nan' AS DOUBLE)";

    private MathFunctions() {}

    static void define(Library library) {
        library.define("abs", 1, MathFunctions::abs).strict().anyCase();
        library.define(
                        "sign",
                        1,
                        call -> call.sqlCast(
                                Types.INT8, "CASE WHEN $1 < 0 THEN -1 WHEN $1 = 0 THEN 0 ELSE 1 END", call.number(0)))
                .anyCase();
        real(library, "sqrt", "CASE WHEN $1 < 0 THEN " + NAN + " ELSE sqrt($1) END");
        real(library, "log", logarithm("ln")).anyCase("ln");
        real(library, "log2", logarithm("log2"));
        real(library, "log10", logarithm("log10"));
        real(library, "exp2", "pow(2, $1)");
        real(library, "exp10", "pow(10, $1)");
        Stream.of("cbrt", "exp", "atan", "sinh", "cosh").forEach(name -> real(library, name, name + "($1)"));
        Stream.of("sin", "cos", "tan")
                .forEach(name -> real(library, name, "CASE WHEN isinf($1) THEN " + NAN + " ELSE " + name + "($1) END"));
        Stream.of("asin", "acos")
                .forEach(name ->
                        real(library, name, "CASE WHEN abs($1) > 1 THEN " + NAN + " ELSE " + name + "($1) END"));
        real(library, "degrees", "$1 * (180 / pi())");
        real(library, "radians", "$1 * (pi() / 180)");
        library.define("pow", 2, call -> call.sql(SqlType.FLOAT64, "pow($1, $2)", call.float64(0), call.float64(1)))
                .strict()
                .anyCase("power");
        library.define("atan2", 2, call -> call.sql(SqlType.FLOAT64, "atan2($1, $2)", call.float64(0), call.float64(1)))
                .strict()
                .anyCase();
        library.define("pi", 0, call -> call.sql(SqlType.FLOAT64, "pi()")).anyCase();
        library.define("e", 0, _ -> Literals.real(Math.E, Double.toString(Math.E)));
        Map.of("isNaN", "isnan", "isFinite", "isfinite", "isInfinite", "isinf")
                .forEach((name, test) -> library.define(name, 1, call -> call.test("$1($2)", test, call.float64(0)))
                        .strict());
        library.define("least", 1, Library.MANY, MathFunctions::extreme)
                .seesNulls()
                .anyCase();
        library.define("greatest", 1, Library.MANY, MathFunctions::extreme)
                .seesNulls()
                .anyCase();
        Map.of("bitAnd", "$1 & $2", "bitOr", "$1 | $2", "bitXor", "xor($1, $2)")
                .forEach((name, template) ->
                        library.define(name, 2, call -> bitwise(call, template)).strict());
        library.define("rand", 0, 1, call -> call.sqlCast(Types.UINT32, "floor(random() * 4294967296)"))
                .seesNulls()
                .anyCase()
                .alias("rand32");
        library.define("randCanonical", 0, 1, call -> call.sql(SqlType.FLOAT64, "random()"))
                .seesNulls();
    }

    private static Definition real(Library library, String name, String template) {
        return library.define(name, 1, call -> call.sql(SqlType.FLOAT64, template, call.float64(0)))
                .strict()
                .anyCase();
    }

    private static String logarithm(String function) {
        return "CASE WHEN $1 < 0 THEN " + NAN + " WHEN $1 = 0 THEN CAST('-inf' AS DOUBLE) ELSE " + function
                + "($1) END";
    }

    private static Value abs(Call call) {
        Value value = call.number(0);
        if (!value.is(Kind.INTEGER)) {
            return call.sql(value.type(), "abs($1)", value);
        }
        int bits = Types.range(value.type()).bits();
        return call.sqlCast(
                Types.integer(bits, false), "abs(CAST($1 AS $2))", value, bits == Long.SIZE ? "HUGEINT" : "BIGINT");
    }

    /// NULLs are passed over. With a NaN, ClickHouse's answer depends on the order of the arguments.
    private static Value extreme(Call call) {
        List<Value> values = call.arguments().stream()
                .filter(value -> !value.is(Kind.NOTHING))
                .toList();
        if (values.isEmpty()) {
            return Literals.NULL;
        }
        boolean nullable =
                call.arguments().stream().anyMatch(value -> value.type().isNullable());
        if (values.size() == 2
                && values.stream()
                        .map(value -> value.type().bare())
                        .toList()
                        .containsAll(List.of(SqlType.INT64, SqlType.UINT64))) {
            SqlType type = Types.nullableIf(nullable, call.name().equals("least") ? SqlType.INT64 : SqlType.UINT64);
            return call.sqlCast(
                    type,
                    "$1(CAST($2 AS HUGEINT), CAST($3 AS HUGEINT))",
                    call.name(),
                    values.getFirst(),
                    values.getLast());
        }
        List<Value> unified = call.unified(values);
        SqlType type = Types.nullableIf(nullable, unified.getFirst().type());
        Ordering.require(call, type);
        return Ordering.withoutNan(call, unified, call.sqlCast(type, "$1($2)", call.name(), Sql.list(unified)));
    }

    /// Works on the bits of the wider type, which is signed if either is.
    private static Value bitwise(Call call, String template) {
        DataType.Int left = Types.range(call.argument(0, Kind.INTEGER).type());
        DataType.Int right = Types.range(call.argument(1, Kind.INTEGER).type());
        int bits = Math.max(left.bits(), right.bits());
        SqlType type = Types.integer(bits, left.signed() || right.signed());
        if (left.signed() == right.signed() || (left.signed() ? right : left).bits() < bits) {
            return call.sql(type, template, Sql.cast(call.argument(0), type), Sql.cast(call.argument(1), type));
        }
        String wide = Sql.fill(
                template, "CAST(" + call.argument(0) + " AS HUGEINT)", "CAST(" + call.argument(1) + " AS HUGEINT)");
        BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
        return call.sqlCast(
                type, "((($1) + $2) & $3) - $2", wide, half, half.shiftLeft(1).subtract(BigInteger.ONE));
    }
}
