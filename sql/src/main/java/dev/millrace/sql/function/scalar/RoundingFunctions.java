package dev.millrace.sql.function.scalar;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigDecimal;

/// Rounds to a number of places, in the argument's own type. A half goes to the even neighbour in a float, and away
/// from zero in an integer or a Decimal.
final class RoundingFunctions {
    private static final int MAX_PLACES = 18;

    private RoundingFunctions() {}

    static void define(Library library) {
        rounding(
                        library,
                        "round",
                        "CASE WHEN abs($1 - trunc($1)) = 0.5 THEN round($1 / 2) * 2 ELSE round($1) END",
                        "round($1, $2)")
                .anyCase();
        rounding(library, "floor", "floor($1)", "trunc($1, $2) - CASE WHEN trunc($1, $2) > $1 THEN $3 ELSE 0 END")
                .anyCase();
        rounding(library, "ceil", "ceil($1)", "trunc($1, $2) + CASE WHEN trunc($1, $2) < $1 THEN $3 ELSE 0 END")
                .anyCase("ceiling");
        rounding(library, "trunc", "trunc($1)", "trunc($1, $2)").anyCase("truncate");
    }

    /// @param ofFloat rounds `$1` to a whole number
    /// @param ofDecimal rounds `$1` to `$2` places, whose last is worth `$3`
    private static Definition rounding(Library library, String name, String ofFloat, String ofDecimal) {
        return library.define(name, 1, 2, call -> {
                    Value value = call.argument(0, Kind.NUMBER);
                    int places = call.count() > 1 ? (int) call.constantInteger(1, -MAX_PLACES, MAX_PLACES) : 0;
                    if (value.is(Kind.FLOAT)) {
                        return roundFloat(call, value, places, ofFloat);
                    }
                    int scale = Types.scale(value.type());
                    if (places >= scale) {
                        return value;
                    }
                    String wide = Sql.cast(value, Types.decimal(DataType.Decimal.MAX_PRECISION, scale));
                    return call.sqlCast(
                            value.type(),
                            ofDecimal,
                            wide,
                            places,
                            BigDecimal.ONE.movePointLeft(places).toPlainString());
                })
                .strict();
    }

    /// Scales in the float's own arithmetic, as ClickHouse does, so that the last digit agrees.
    private static Value roundFloat(Call call, Value value, int places, String template) {
        SqlType type = value.type();
        if (places == 0) {
            return call.sqlCast(type, template, value);
        }
        String scale = Sql.cast("1e" + Math.abs(places), type);
        Value whole = call.sqlCast(type, template, call.sql(type, places > 0 ? "$1 * $2" : "$1 / $2", value, scale));
        return call.sqlCast(type, places > 0 ? "$1 / $2" : "$1 * $2", whole, scale);
    }
}
