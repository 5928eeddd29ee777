package dev.millrace.sql.function.aggregate;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Signs;
import dev.millrace.sql.function.SortKeys;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The aggregate functions, without their combinators.
enum Fold {
    COUNT(0, Library.MANY, "count"),
    SUM(1, 1, "sum"),
    AVG(1, 1, "avg"),
    MIN(1, 1, "min"),
    MAX(1, 1, "max"),
    ANY(1, 1, "any", "any_value", "first_value"),
    ANY_LAST(1, 1, "anyLast", "last_value"),
    ARG_MIN(2, 2, "argMin"),
    ARG_MAX(2, 2, "argMax"),
    UNIQ_EXACT(1, Library.MANY, "uniqExact", "uniq"),
    GROUP_ARRAY(1, 1, "groupArray", "array_agg"),
    GROUP_UNIQ_ARRAY(1, 1, "groupUniqArray"),
    QUANTILE(1, 1, "quantile", "median"),
    QUANTILES(1, 1, "quantiles"),
    QUANTILE_EXACT(1, 1, "quantileExact", "medianExact"),
    QUANTILES_EXACT(1, 1, "quantilesExact"),
    RETENTION(2, 32, "retention"),
    VAR_POP(1, 1, "varPop", "var_pop"),
    VAR_SAMP(1, 1, "varSamp", "var_samp"),
    STDDEV_POP(1, 1, "stddevPop", "stddev_pop", "std"),
    STDDEV_SAMP(1, 1, "stddevSamp", "stddev_samp", "stddev"),
    COVAR_POP(2, 2, "covarPop", "covar_pop"),
    COVAR_SAMP(2, 2, "covarSamp", "covar_samp"),
    CORR(2, 2, "corr");

    private static final Value NAN = Literals.real(Double.NaN, "nan");

    private final int minArguments;
    private final int maxArguments;
    private final String names;

    Fold(int minArguments, int maxArguments, String... names) {
        this.minArguments = minArguments;
        this.maxArguments = maxArguments;
        this.names = String.join(" ", names);
    }

    List<String> names() {
        return List.of(names.split(" ", -1));
    }

    /// The names that other databases have too, all in lower case here, may be written in any case.
    static @Nullable Fold named(String name) {
        for (Fold fold : values()) {
            if (fold.names().contains(name) || fold.names().contains(name.toLowerCase(Locale.ROOT))) {
                return fold;
            }
        }
        return null;
    }

    void check(Call call, Call parameters) {
        Definition.checkCount(call, minArguments, maxArguments);
        if ((this == QUANTILES || this == QUANTILES_EXACT)
                ? parameters.count() == 0
                : parameters.count() > (this == QUANTILE || this == QUANTILE_EXACT || this == GROUP_ARRAY ? 1 : 0)) {
            throw call.error("is not supported with these parameters");
        }
    }

    /// Whether Nullable arguments leave the result's type as it is.
    boolean isNeverNull() {
        return isCount() || this == GROUP_ARRAY || this == GROUP_UNIQ_ARRAY;
    }

    boolean isCount() {
        return this == COUNT || this == UNIQ_EXACT;
    }

    /// What no rows give.
    Value ofNothing(SqlType type) {
        boolean picksOrAdds =
                List.of(SUM, MIN, MAX, ANY, ANY_LAST, ARG_MIN, ARG_MAX).contains(this);
        return Kind.FLOAT.has(type) && !picksOrAdds ? Value.of(type, Sql.cast(NAN, type)) : Literals.defaultOf(type);
    }

    /// The result, which for no rows is NULL unless it is a count.
    Value apply(Folding rows) {
        Call call = rows.call();
        return switch (this) {
            case COUNT ->
                rows.distinct() && call.count() > 0
                        ? UNIQ_EXACT.apply(rows)
                        : call.sqlCast(SqlType.UINT64, "$1", rows.rows());
            case UNIQ_EXACT -> call.sqlCast(SqlType.UINT64, "$1", rows.countDistinct(call.arguments()));
            case SUM -> call.sqlCast(sumType(call.number(0).type()), "$1", rows.fold("sum", call.number(0)));
            case AVG ->
                call.sql(
                        SqlType.FLOAT64,
                        "CAST($1 AS DOUBLE) / $2",
                        rows.fold("sum", call.number(0)),
                        rows.distinct() ? rows.countDistinct(call.arguments()) : rows.fold("count", call.number(0)));
            case MIN, MAX -> extreme(rows, call.argument(0), this == MAX);
            case ARG_MIN, ARG_MAX -> extreme(rows, call.argument(1), this == ARG_MAX);
            case ANY -> rows.pick("first", call.argument(0));
            case ANY_LAST -> rows.pick("last", call.argument(0));
            case GROUP_ARRAY -> list(rows);
            case GROUP_UNIQ_ARRAY -> list(rows.withDistinct(true));
            case QUANTILE, QUANTILE_EXACT -> new Quantiles(rows, this == QUANTILE).one();
            case QUANTILES, QUANTILES_EXACT -> new Quantiles(rows, this == QUANTILES).many();
            case RETENTION -> retention(rows);
            case VAR_POP, COVAR_POP -> statistic(rows, "$1", "covar_pop");
            case VAR_SAMP, COVAR_SAMP -> statistic(rows, "$1", "covar_samp");
            case STDDEV_POP -> statistic(rows, "sqrt($1)", "covar_pop");
            case STDDEV_SAMP -> statistic(rows, "sqrt($1)", "covar_samp");
            case CORR -> statistic(rows, "$1 / sqrt($2 * $3)", "covar_pop");
        };
    }

    private static SqlType sumType(SqlType type) {
        return switch (Kind.of(type)) {
            case INTEGER -> Types.integer(Long.SIZE, Types.range(type).signed());
            case DECIMAL -> Types.decimal(DataType.Decimal.MAX_PRECISION, Types.scale(type));
            default -> SqlType.FLOAT64;
        };
    }

    /// The first argument where the key is least or greatest. NaN is neither, unless there is nothing else.
    private static Value extreme(Folding rows, Value key, boolean greatest) {
        Value wanted = rows.call().argument(0);
        Value comparable = SortKeys.comparable(rows.call().context(), key, greatest);
        boolean mirrored = greatest && key.is(Kind.FLOAT);
        String function = greatest && !mirrored ? "max" : "min";
        String sign = mirrored ? "-" : "";
        if (comparable.equals(wanted) && !wanted.type().isComposite()) {
            return Value.of(wanted.type(), sign + rows.fold(function, sign + wanted));
        }
        return Signs.keptThrough(
                rows.call().context(), wanted, value -> rows.fold("arg_" + function, value, sign + comparable));
    }

    private static Value list(Folding rows) {
        String all = rows.list(rows.call().argument(0));
        return Value.of(
                new SqlType.Array(rows.call().type(0)),
                rows.parameters().count() == 0
                        ? all
                        : Sql.fill(
                                "list_slice($1, 1, $2)",
                                all,
                                rows.parameters().constantInteger(0, 1, Integer.MAX_VALUE)));
    }

    /// For each condition, whether some row meets it and some row meets the first.
    private static Value retention(Folding rows) {
        Call call = rows.call();
        List<String> met = IntStream.range(0, call.count())
                .mapToObj(i -> rows.fold("bool_or", call.condition(i)))
                .toList();
        return Literals.array(
                SqlType.UINT8,
                met.stream()
                        .map(each -> call.test("coalesce($1 AND $2, false)", met.getFirst(), each))
                        .toList());
    }

    /// DuckDB's own variance fails on NaN and the infinities, and its covariance does not.
    private static Value statistic(Folding rows, String template, String covariance) {
        Call call = rows.call();
        Value x = call.float64(0);
        Value y = call.float64(call.count() - 1);
        boolean single =
                call.arguments().stream().allMatch(value -> value.type().equals(Types.FLOAT32));
        return orNan(
                rows,
                Sql.fill(
                        template,
                        rows.fold(covariance, x, y),
                        rows.fold(covariance, x, x),
                        rows.fold(covariance, y, y)),
                single ? Types.FLOAT32 : SqlType.FLOAT64);
    }

    static Value orNan(Folding rows, String sql, SqlType type) {
        return rows.call().sqlCast(type, "CASE WHEN $1 > 0 THEN coalesce($2, $3) END", rows.rows(), sql, NAN);
    }
}
