package dev.millrace.sql.function.aggregate;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;

/// Quantiles of all the values. ClickHouse's `quantile` gives the same while a group has at most 8,192, and then goes
/// by
/// a random sample of them.
///
/// @param interpolates whether a level between two values gives a value between them, or the upper one
record Quantiles(Folding all, boolean interpolates) {
    private static final Value HALF = Literals.real(0.5, "0.5");

    /// NULL for no rows.
    Value one() {
        Value picked =
                at(all.parameters().count() == 0 ? HALF : all.parameters().argument(0));
        return picked.is(Kind.FLOAT) ? Fold.orNan(all, picked.sql(), picked.type()) : picked;
    }

    Value many() {
        List<Value> picked = all.parameters().arguments().stream().map(this::at).toList();
        SqlType type = picked.getFirst().type();
        Value none = interpolates ? Fold.QUANTILE.ofNothing(type) : Literals.defaultOf(type);
        return Literals.array(
                type,
                picked.stream()
                        .map(value -> all.call().sql(type, "coalesce($1, $2)", value, none))
                        .toList());
    }

    /// NULL if there is nothing but NaN.
    private Value at(Value written) {
        Call call = all.call();
        Object given = written.constant();
        double level = given instanceof Literals.Real real
                ? real.value()
                : given instanceof BigInteger whole ? whole.doubleValue() : -1;
        if (!(level >= 0 && level <= 1)) {
            throw call.error("takes a level that is a literal from 0 to 1");
        }
        Value value = call.argument(0, Kind.NUMBER, Kind.DATE, Kind.DATE_TIME);
        Folding rows = value.is(Kind.FLOAT) ? all.where("NOT isnan(" + value + ")") : all;
        String sorted = "list_sort(" + rows.fold("list", value) + ")";
        String count = rows.fold("count", value);
        if (!interpolates) {
            return call.sql(
                    value.type(),
                    "list_extract($1, least(CAST(floor($2 * $3) AS BIGINT) + 1, $3))",
                    sorted,
                    Literals.real(level, ""),
                    count);
        }
        if (!value.is(Kind.NUMBER)) {
            throw call.error("is not supported for " + value.type() + "; use quantileExact");
        }
        return between(sorted, Sql.fill("($1 * ($2 - 1))", Literals.real(level, ""), count), value.type());
    }

    /// As in ClickHouse, the sums are in floats, and a Decimal's result is cut to its scale.
    ///
    /// @param place among the sorted values, from 0
    private Value between(String sorted, String place, SqlType type) {
        boolean decimal = Kind.DECIMAL.has(type);
        String list = all.call().context().newName("x");
        IntFunction<String> neighbour = offset -> {
            Value item = all.call().sql(type, "list_extract($1.v, CAST(floor($1.p) AS BIGINT) + $2)", list, offset);
            return Sql.cast(decimal ? Conversions.unscaled(item) : item, SqlType.FLOAT64);
        };
        String mixed = Sql.fill(
                "list_transform([{v: $1, p: $2}], lambda $3: "
                        + "coalesce($4 * (floor($3.p) + 1 - $3.p) + $5 * ($3.p - floor($3.p)), $4))[1]",
                sorted,
                place,
                list,
                neighbour.apply(1),
                neighbour.apply(2));
        return decimal
                ? Conversions.fromUnscaled("CAST(trunc(" + mixed + ") AS HUGEINT)", type)
                : Value.of(SqlType.FLOAT64, mixed);
    }
}
