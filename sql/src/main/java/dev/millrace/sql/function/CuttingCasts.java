package dev.millrace.sql.function;

import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import org.jspecify.annotations.Nullable;

/// The conversions among numbers and times in which `CAST` cuts off a fraction or a time of day.
final class CuttingCasts {
    /// ClickHouse takes a number up to this for a Date's days, and a greater one for seconds.
    private static final int LAST_DAY = 65_535;
    private static final int LAST_DAY32 = 120_529;

    private final Context context;
    private final Conversions conversions;

    CuttingCasts(Context context, Conversions conversions) {
        this.context = context;
        this.conversions = conversions;
    }

    private Value cast(Value value, SqlType type) {
        return conversions.cast(value, type);
    }

    /// Returns null for any other conversion.
    @Nullable
    Value convert(Value value, SqlType type) {
        if (Kind.NUMBER.has(type) && value.is(Kind.NUMBER, Kind.INTERVAL)) {
            return number(value, type);
        }
        if (Kind.NUMBER.has(type) && value.is(Kind.DATE, Kind.DATE_TIME)) {
            return cast(sinceEpoch(value), type);
        }
        if (Kind.DATE.has(type) && value.is(Kind.DATE_TIME)) {
            return Value.of(type, Sql.cast(Clocks.wall(context, Clocks.coarse(value)), type));
        }
        if (Kind.DATE.has(type) && value.is(Kind.INTEGER, Kind.FLOAT)) {
            Value whole = cast(value, SqlType.INT64);
            return Value.of(
                    type,
                    Sql.fill(
                            "CASE WHEN $1 <= $2 THEN DATE '1970-01-01' + CAST($1 AS INTEGER) ELSE $3 END",
                            whole,
                            type.equals(Types.DATE32) ? LAST_DAY32 : LAST_DAY,
                            cast(cast(whole, Types.DATE_TIME), type)));
        }
        if (Kind.DATE_TIME.has(type) && value.is(Kind.DATE)) {
            return Clocks.instant(context, value, type);
        }
        if (Kind.DATE_TIME.has(type) && value.is(Kind.NUMBER, Kind.DATE_TIME)) {
            return instant(value.is(Kind.NUMBER) ? value : sinceEpoch(value), type);
        }
        return null;
    }

    private Value number(Value value, SqlType type) {
        if (type.equals(SqlType.BOOL)) {
            return Value.of(type, value.condition());
        }
        int scale = Types.scale(type);
        if (Kind.FLOAT.has(type) || (!value.is(Kind.FLOAT) && Types.scale(value.type()) <= scale)) {
            return Value.of(type, Sql.cast(value, type));
        }
        if (Kind.INTEGER.has(type)) {
            return Value.of(type, Sql.cast("trunc(" + value + ")", type));
        }
        Value written = value.is(Kind.FLOAT) ? conversions.literal(value, type) : null;
        if (written != null) {
            return written;
        }
        return value.is(Kind.FLOAT)
                ? Conversions.fromUnscaled(Sql.fill("trunc(CAST($1 AS DOUBLE) * 1e$2)", value, scale), type)
                : Value.of(type, Sql.cast(Sql.fill("trunc($1, $2)", value, scale), type));
    }

    /// The days of a Date, or the seconds of a DateTime.
    private static Value sinceEpoch(Value time) {
        int scale = Types.scale(time.type());
        if (time.is(Kind.DATE) || scale == 0) {
            return Value.of(
                    SqlType.INT64,
                    Sql.fill(time.is(Kind.DATE) ? "$1 - DATE '1970-01-01'" : "epoch_us($1) // 1000000", time));
        }
        return Conversions.fromUnscaled(
                Sql.fill(scale > 6 ? "epoch_ns($1)" : "epoch_us($1)", time), Types.decimal(28, scale > 6 ? 9 : 6));
    }

    private Value instant(Value seconds, SqlType type) {
        int scale = Types.scale(type);
        Value cut = cast(seconds, scale == 0 ? SqlType.INT64 : Types.decimal(28, scale));
        return Value.of(
                type,
                Sql.fill(
                        scale > 6
                                ? "make_timestamp_ns(CAST($1 * 1000000000 AS BIGINT))"
                                : "make_timestamp(CAST($1 * 1000000 AS BIGINT))",
                        cut));
    }
}
