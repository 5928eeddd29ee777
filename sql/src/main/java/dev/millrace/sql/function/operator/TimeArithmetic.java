package dev.millrace.sql.function.operator;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Clocks;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.Map;
import java.util.stream.Stream;

/// Adds to dates and instants, and subtracts them. Days and longer units follow the calendar of the value's zone.
final class TimeArithmetic {
    /// The units of fixed length, as powers of ten below a second or as seconds.
    private static final Map<String, Integer> FRACTIONS = Map.of("Millisecond", 3, "Microsecond", 6, "Nanosecond", 9);
    private static final Map<String, Integer> SECONDS = Map.of("Second", 1, "Minute", 60, "Hour", 3600);
    private static final Map<String, String> CALENDAR = Map.of(
            "Day", "to_days", "Week", "to_weeks", "Month", "to_months", "Quarter", "to_quarters", "Year", "to_years");

    private TimeArithmetic() {}

    static void define(Library library) {
        Stream.of(FRACTIONS, SECONDS, CALENDAR)
                .flatMap(units -> units.keySet().stream())
                .forEach(unit -> library.define(
                                "toInterval" + unit,
                                1,
                                call -> call.cast(call.argument(0, Kind.NUMBER, Kind.STRING), SqlType.INT64)
                                        .as(Types.interval(unit)))
                        .strict());
    }

    static Value plus(Call call) {
        boolean timeFirst = call.argument(0).is(Kind.DATE, Kind.DATE_TIME);
        return move(call, call.argument(timeFirst ? 0 : 1), "+", call.argument(timeFirst ? 1 : 0));
    }

    static Value minus(Call call) {
        Value left = call.argument(0);
        Value right = call.argument(1);
        if (left.is(Kind.DATE) && right.is(Kind.DATE)) {
            return call.sqlCast(Types.INT32, "$1 - $2", left, right);
        }
        if (left.is(Kind.DATE_TIME) && right.is(Kind.DATE_TIME)) {
            int scale = Math.max(Types.scale(left.type()), Types.scale(right.type()));
            SqlType seconds = Types.decimal(28, scale);
            boolean fine = Types.isDateTime64(left.type()) || Types.isDateTime64(right.type());
            return call.sqlCast(
                    fine ? Types.decimal(18, scale) : Types.INT32,
                    "$1 - $2",
                    call.cast(left, seconds),
                    call.cast(right, seconds));
        }
        return move(call, left, "-", right);
    }

    private static Value move(Call call, Value time, String sign, Value amount) {
        if (time.is(Kind.INTERVAL) && time.type().equals(amount.type())) {
            return call.sql(time.type(), "$1 $2 $3", call.argument(0), sign, call.argument(1));
        }
        if (!time.is(Kind.DATE, Kind.DATE_TIME) || !amount.is(Kind.INTEGER, Kind.INTERVAL)) {
            throw call.unsupported();
        }
        String unit = amount.is(Kind.INTERVAL) ? Types.unitOf(amount.type()) : time.is(Kind.DATE) ? "Day" : "Second";
        String calendar = CALENDAR.get(unit);
        if (calendar == null) {
            return byTicks(call, time, sign, amount, unit);
        }
        String interval = Sql.fill("$1 $2(CAST($3 AS INTEGER))", sign, calendar, amount);
        if (time.is(Kind.DATE)) {
            return call.sqlCast(time.type(), "$1 $2", time, interval);
        }
        // DuckDB would drop nanoseconds in adding an interval, so only the day moves.
        String moved = Types.scale(time.type()) > 6
                ? "make_timestamp_ns(epoch_ns($1) + (epoch_us(CAST($3 AS DATE) $2) - epoch_us(CAST($3 AS "
                        + "DATE))) * 1000)"
                : "$1 $2";
        Value wall = Clocks.wall(call.context(), time);
        return Clocks.instant(call.context(), Sql.fill(moved, wall, interval, Clocks.coarse(wall)), time.type());
    }

    private static Value byTicks(Call call, Value time, String sign, Value amount, String unit) {
        int digits = FRACTIONS.getOrDefault(unit, 0);
        if (time.is(Kind.DATE) && digits > 0) {
            throw call.unsupported();
        }
        SqlType type = time.type().equals(Types.DATE32)
                ? Types.dateTime64(3, null)
                : time.is(Kind.DATE) ? Types.DATE_TIME : time.type();
        if (digits > Types.scale(type)) {
            type = Types.dateTime64(digits, Types.namedZone(type));
        }
        boolean nanos = Types.scale(type) > 6;
        BigInteger ticks = BigInteger.TEN
                .pow((nanos ? 9 : 6) - digits)
                .multiply(BigInteger.valueOf(SECONDS.getOrDefault(unit, 1)));
        return call.sql(
                type,
                nanos
                        ? "make_timestamp_ns(epoch_ns($1) $2 CAST($3 AS BIGINT) * $4)"
                        : "make_timestamp(epoch_us($1) $2 CAST($3 AS BIGINT) * $4)",
                call.cast(time, type),
                sign,
                amount,
                ticks);
    }
}
