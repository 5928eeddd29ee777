package dev.millrace.sql.function.scalar;

import static java.util.Objects.requireNonNull;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Clocks;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;

/// The starts and ends of the periods in which a time lies.
final class PeriodFunctions {
    /// Intervals of weeks are counted from Monday, 1970-01-05, and those of months from 1900.
    private static final int FIRST_MONDAY = 4;

    private static final int FIRST_MONTH = 1900 * 12;

    /// The offsets of all zones are multiples of this many seconds.
    private static final int OFFSET_STEP = 900;

    private PeriodFunctions() {}

    static void define(Library library) {
        for (Unit unit : List.of(Unit.YEAR, Unit.QUARTER, Unit.MONTH, Unit.DAY, Unit.HOUR, Unit.MINUTE)) {
            start(library, "toStartOf" + unit.title(), unit, 1);
        }
        start(library, "toMonday", Unit.WEEK, 1);
        start(library, "toStartOfFiveMinutes", Unit.MINUTE, 5).alias("toStartOfFiveMinute");
        start(library, "toStartOfTenMinutes", Unit.MINUTE, 10);
        start(library, "toStartOfFifteenMinutes", Unit.MINUTE, 15);
        library.define("toStartOfWeek", 1, 3, PeriodFunctions::startOfWeek).strict();
        library.define("toLastDayOfMonth", 1, 2, call -> call.sql(Types.DATE, "last_day($1)", Times.wall(call, 0, 1)))
                .strict()
                .anyCase("LAST_DAY");
        library.define("toStartOfInterval", 2, 3, PeriodFunctions::startOfInterval)
                .strict();
        library.define("dateTrunc", 2, 3, PeriodFunctions::truncate).strict().anyCase("DATE_TRUNC");
    }

    private static Definition start(Library library, String name, Unit unit, int count) {
        return library.define(name, 1, 2, call -> start(call, 0, 1, unit, count))
                .strict();
    }

    private static Value startOfWeek(Call call) {
        boolean monday = call.count() > 1 && call.constantInteger(1, 0, 9) % 2 == 1;
        return call.sql(
                Types.DATE,
                "CAST($1 AS DATE) - CAST($2 AS INTEGER)",
                Times.wall(call, 0, 2),
                Sql.fill(monday ? "isodow($1) - 1" : "dayofweek($1)", Times.wall(call, 0, 2)));
    }

    private static Value startOfInterval(Call call) {
        Unit unit = requireNonNull(
                Unit.named(Types.unitOf(call.argument(1, Kind.INTERVAL).type())));
        return start(call, 0, 2, unit, call.constantInteger(1, 1, Integer.MAX_VALUE));
    }

    private static Value truncate(Call call) {
        Value start = start(call, 1, 2, Unit.of(call, 0), 1);
        if (!Types.isDateTime64(call.type(1)) && !call.type(1).equals(Types.DATE32)) {
            return start;
        }
        return start.as(
                start.is(Kind.DATE)
                        ? Types.DATE32
                        : Types.dateTime64(Types.scale(start.type()), Types.namedZone(start.type())));
    }

    /// @param time and `zone` are the places of arguments
    private static Value start(Call call, int time, int zone, Unit unit, long count) {
        SqlType type = Types.dateTime(Times.namedZone(call, time, zone));
        long length = count * unit.length();
        return switch (unit) {
            case YEAR, QUARTER, MONTH -> startOfMonths(call, Times.wall(call, time, zone), unit, count);
            case WEEK ->
                day(
                        call,
                        Sql.floorTo(Times.epochDay(Times.wall(call, time, zone)) + " - " + FIRST_MONDAY, length) + " + "
                                + FIRST_MONDAY);
            case DAY ->
                Times.startOfDay(
                        call, day(call, Sql.floorTo(Times.epochDay(Times.wall(call, time, zone)), length)), type);
            case HOUR -> startOfHours(call, Clocks.coarse(call.argument(time, Kind.DATE_TIME)), count, type);
            case MINUTE, SECOND ->
                startOfSeconds(call, Clocks.coarse(call.argument(time, Kind.DATE_TIME)), length, type);
            default -> startOfFraction(call, Times.inZone(call, time, zone), unit, count);
        };
    }

    private static Value day(Call call, String epochDay) {
        return call.sql(Types.DATE, "DATE '1970-01-01' + CAST($1 AS INTEGER)", epochDay);
    }

    private static Value startOfMonths(Call call, Value wall, Unit unit, long count) {
        if (count == 1) {
            return call.sqlCast(Types.DATE, "date_trunc('$1', $2)", unit.title(), wall);
        }
        int origin = unit == Unit.YEAR ? 0 : FIRST_MONTH;
        String month =
                "(" + Sql.floorTo(Times.months(wall) + " - " + origin, count * unit.length()) + " + " + origin + ")";
        return call.sql(Types.DATE, "make_date($1 // 12, $1 % 12 + 1, 1)", month);
    }

    /// Hours are counted anew each day: single ones as they pass, several by the clock.
    private static Value startOfHours(Call call, Value time, long count, SqlType type) {
        ZoneId zone = call.context().zoneOf(type);
        if (count == 1 && Clocks.isUtc(zone)) {
            return call.sql(type, "date_trunc('hour', $1)", time);
        }
        if (count == 1) {
            return call.java(
                    type,
                    row -> {
                        Instant midnight = LocalDate.ofInstant(row.instant(0), zone)
                                .atStartOfDay(zone)
                                .toInstant();
                        return midnight.plus(Duration.ofHours(
                                Duration.between(midnight, row.instant(0)).toHours()));
                    },
                    time);
        }
        return Clocks.instant(
                call.context(),
                Sql.fill(
                        "date_trunc('day', $1) + to_hours(hour($1) // $2 * $2)",
                        Clocks.wall(call.context(), time, zone),
                        count),
                type);
    }

    private static Value startOfSeconds(Call call, Value time, long seconds, SqlType type) {
        ZoneId zone = call.context().zoneOf(type);
        if (seconds % Unit.MINUTE.length() != 0 && OFFSET_STEP % seconds != 0 && !Clocks.isUtc(zone)) {
            throw call.error(
                    "does not support intervals of " + seconds + " seconds in " + zone + "; use whole minutes, or UTC");
        }
        return call.sql(type, "make_timestamp($1)", Sql.floorTo("epoch_us(" + time + ")", seconds * Times.MICROS));
    }

    private static Value startOfFraction(Call call, Value time, Unit unit, long count) {
        if (!Types.isDateTime64(time.type())) {
            throw call.unsupported();
        }
        SqlType type = Types.dateTime64(unit.scale(), Types.namedZone(time.type()));
        return unit == Unit.NANOSECOND
                ? call.sql(type, "make_timestamp_ns($1)", Sql.floorTo("epoch_ns(" + time + ")", count))
                : call.sql(
                        type,
                        "make_timestamp($1)",
                        Sql.floorTo("epoch_us(" + Clocks.coarse(time) + ")", count * unit.nanos() / 1000));
    }
}
