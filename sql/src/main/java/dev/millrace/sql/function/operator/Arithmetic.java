package dev.millrace.sql.function.operator;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Supertypes;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.List;

/// Arithmetic on numbers. A result is twice as wide as its operands up to 64 bits, and overflow is an error.
final class Arithmetic {

    private Arithmetic() {}

    static void define(Library library) {
        library.define("plus", 2, call -> isNumeric(call) ? numbers(call, "+") : TimeArithmetic.plus(call))
                .strict();
        library.define("minus", 2, call -> isNumeric(call) ? numbers(call, "-") : TimeArithmetic.minus(call))
                .strict();
        library.define("multiply", 2, call -> numbers(call, "*")).strict();
        library.define("divide", 2, Arithmetic::divide).strict();
        library.define("modulo", 2, Arithmetic::modulo).strict().anyCase("mod");
        library.define("intDiv", 2, Arithmetic::intDiv).strict();
        library.define("negate", 1, Arithmetic::negate).strict();
    }

    private static boolean isNumeric(Call call) {
        return call.arguments().stream().allMatch(value -> value.is(Kind.NUMBER));
    }

    private static boolean has(Call call, Kind kind) {
        return List.of(call.number(0), call.number(1)).stream().anyMatch(value -> value.is(kind));
    }

    private static Value floats(Call call, String operator) {
        return call.sql(SqlType.FLOAT64, "$1 $2 $3", call.float64(0), operator, call.float64(1));
    }

    private static Value numbers(Call call, String operator) {
        if (has(call, Kind.FLOAT)) {
            return floats(call, operator);
        }
        if (has(call, Kind.DECIMAL)) {
            int left = Types.scale(call.type(0));
            int right = Types.scale(call.type(1));
            return call.sqlCast(
                    decimal(call, operator.equals("*") ? left + right : Math.max(left, right)),
                    "$1 $2 $3",
                    call.number(0),
                    operator,
                    call.number(1));
        }
        DataType.Int left = Types.range(call.type(0));
        DataType.Int right = Types.range(call.type(1));
        SqlType type = Types.integer(
                wider(Math.max(left.bits(), right.bits())), left.signed() || right.signed() || operator.equals("-"));
        return integers(call, operator, type, call.argument(1));
    }

    private static int wider(int bits) {
        return Math.min(Long.SIZE, 2 * bits);
    }

    /// Computes in the result's type if that holds both operands, and else in one that does.
    private static Value integers(Call call, String operator, SqlType type, Value right) {
        Value left = call.argument(0);
        SqlType common = fits(left, type) && fits(right, type)
                ? type
                : Supertypes.of(List.of(call.number(0).type(), call.number(1).type()));
        if (common == null || (!common.equals(type) && "+-*".contains(operator))) {
            return call.sqlCast(type, "CAST($1 AS HUGEINT) $2 CAST($3 AS HUGEINT)", left, operator, right);
        }
        return call.cast(
                call.sql(common, "$1 $2 $3", call.cast(left, common), operator, call.cast(right, common)), type);
    }

    private static boolean fits(Value integer, SqlType type) {
        return integer.constant() instanceof BigInteger value
                ? Types.holds(Types.range(type), value)
                : type.equals(Supertypes.of(List.of(type, integer.type())));
    }

    private static SqlType decimal(Call call, int scale) {
        int digits = Types.fullPrecision(call.arguments().stream()
                .map(Value::type)
                .filter(Kind.DECIMAL::has)
                .mapToInt(Types::digits)
                .max()
                .orElseThrow());
        if (scale > digits) {
            throw call.error("would give " + scale + " digits after the point in a Decimal of " + digits
                    + "; convert to a wider Decimal");
        }
        return Types.decimal(digits, scale);
    }

    private static Value divide(Call call) {
        if (has(call, Kind.FLOAT) || !has(call, Kind.DECIMAL)) {
            return floats(call, "/");
        }
        int left = Types.scale(call.type(0));
        int right = Types.scale(call.type(1));
        int scale = call.argument(0).is(Kind.DECIMAL) ? left : right;
        String quotient = Sql.fill(
                "$1 * CAST('$2' AS HUGEINT) // $3",
                Conversions.unscaled(call.number(0)),
                BigInteger.TEN.pow(scale + right - left),
                Conversions.unscaled(divisor(call)));
        return Conversions.fromUnscaled(quotient, decimal(call, scale));
    }

    private static Value divisor(Call call) {
        Value value = call.number(1);
        boolean safe = value.constant() instanceof BigInteger whole && whole.signum() != 0;
        return safe
                ? value
                : call.sql(
                        value.type(),
                        "CASE WHEN $1 = 0 THEN $2 ELSE $1 END",
                        value,
                        Sql.failure("division by zero in " + call.name()));
    }

    private static Value modulo(Call call) {
        if (has(call, Kind.DECIMAL)) {
            throw call.unsupported();
        }
        if (has(call, Kind.FLOAT)) {
            return floats(call, "%");
        }
        boolean signed = Types.range(call.type(0)).signed();
        int bits = Types.range(call.type(1)).bits();
        return integers(call, "%", Types.integer(signed ? wider(bits) : bits, signed), divisor(call));
    }

    private static Value intDiv(Call call) {
        if (has(call, Kind.DECIMAL)) {
            throw call.unsupported();
        }
        int bits = Types.data(call.type(0)) instanceof DataType.Floating floating
                ? floating.bits()
                : Types.range(call.type(0)).bits();
        if (has(call, Kind.FLOAT)) {
            return call.cast(
                    floats(call.with(List.of(call.argument(0), divisor(call))), "/"), Types.integer(bits, true));
        }
        return integers(
                call,
                "//",
                Types.integer(
                        bits,
                        Types.range(call.type(0)).signed()
                                || Types.range(call.type(1)).signed()),
                divisor(call));
    }

    private static Value negate(Call call) {
        Value value = call.argument(0, Kind.NUMBER, Kind.INTERVAL);
        if (!value.is(Kind.INTEGER) || Types.range(value.type()).signed()) {
            return call.sql(value.type(), "-$1", value);
        }
        int bits = Types.range(value.type()).bits();
        SqlType type = Types.integer(wider(bits), true);
        return bits == Long.SIZE
                ? call.sqlCast(type, "-CAST($1 AS HUGEINT)", value)
                : call.sql(type, "-$1", call.cast(value, type));
    }
}
