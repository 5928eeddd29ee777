package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Clocks;
import dev.millrace.sql.function.Conversions;
import dev.millrace.sql.function.Definition;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;

/// The parts of dates and times, the present, and Unix time.
final class DateFunctions {
    private DateFunctions() {}

    static void define(Library library) {
        part(library, "toYear", Types.UINT16, "year($1)").anyCase("YEAR");
        part(library, "toQuarter", SqlType.UINT8, "quarter($1)").anyCase("QUARTER");
        part(library, "toMonth", SqlType.UINT8, "month($1)").anyCase("MONTH");
        part(library, "toDayOfMonth", SqlType.UINT8, "day($1)").anyCase("DAY", "DAYOFMONTH");
        part(library, "toDayOfYear", Types.UINT16, "dayofyear($1)").anyCase("DAYOFYEAR");
        part(library, "toISOWeek", SqlType.UINT8, "week($1)");
        part(library, "toISOYear", Types.UINT16, "isoyear($1)");
        part(library, "toYYYYMM", Types.UINT32, "year($1) * 100 + month($1)");
        part(library, "toYYYYMMDD", Types.UINT32, "year($1) * 10000 + month($1) * 100 + day($1)");
        part(library, "toYYYYMMDDhhmmss", SqlType.UINT64, "strftime($1, '%Y%m%d%H%M%S')");
        part(library, "monthName", SqlType.STRING, "monthname($1)").anyCase();
        library.define("toWeek", 1, 3, DateFunctions::week).strict().anyCase("week");
        library.define("toUnixTimestamp64Milli", 1, DateFunctions::toUnixMillis).strict();
        library.define(
                        "fromUnixTimestamp64Milli",
                        1,
                        2,
                        call -> call.cast(
                                Conversions.fromUnscaled(call.int64(0).sql(), Types.decimal(22, 3)),
                                Types.dateTime64(3, call.constantZone(1))))
                .strict();
        clockPart(library, "toHour", "hour");
        clockPart(library, "toMinute", "minute");
        clockPart(library, "toSecond", "second");
        library.define("toDayOfWeek", 1, 3, DateFunctions::dayOfWeek).strict().anyCase("DAYOFWEEK");
        library.define("toTimeZone", 2, call -> Times.inZone(call, 0, 1))
                .strict()
                .alias("toTimezone");
        library.define("toUnixTimestamp", 1, 2, DateFunctions::toUnixTimestamp).strict();
        library.define("fromUnixTimestamp", 1, 3, DateFunctions::fromUnixTimestamp)
                .strict()
                .anyCase("FROM_UNIXTIME");
        library.define("formatDateTime", 2, 3, TimeFormat::format).strict().anyCase("DATE_FORMAT");
        library.define("now", 0, 1, call -> now(call, Types.dateTime(call.constantZone(0))))
                .anyCase("current_timestamp");
        library.define(
                        "now64",
                        0,
                        2,
                        call -> now(
                                call,
                                Types.dateTime64(
                                        call.count() == 0 ? 3 : (int) call.constantInteger(0, 0, 9),
                                        call.constantZone(1))))
                .anyCase();
        library.define("today", 0, call -> daysAgo(call, 0)).anyCase("curdate", "current_date");
        library.define("yesterday", 0, call -> daysAgo(call, 1));
    }

    private static Definition part(Library library, String name, SqlType type, String template) {
        return library.define(name, 1, 2, call -> call.sqlCast(type, template, Times.wall(call, 0, 1)))
                .strict();
    }

    private static void clockPart(Library library, String name, String part) {
        library.define(name, 1, 2, call -> {
                    call.argument(0, Kind.DATE_TIME);
                    return call.sqlCast(SqlType.UINT8, "$1($2)", part, Times.wall(call, 0, 1));
                })
                .strict()
                .anyCase(part);
    }

    private static Value dayOfWeek(Call call) {
        List<String> modes = List.of("isodow($1)", "isodow($1) - 1", "dayofweek($1)", "dayofweek($1) + 1");
        return call.sqlCast(
                SqlType.UINT8,
                modes.get(call.count() > 1 ? (int) call.constantInteger(1, 0, 3) : 0),
                Times.wall(call, 0, 2));
    }

    private static Value week(Call call) {
        String template = switch (call.count() > 1 ? (int) call.constantInteger(1, 0, 9) : 0) {
            case 0 -> "(dayofyear($1) - dayofweek($1) + 6) // 7";
            case 1 -> "(dayofyear($1) - isodow($1) + 10) // 7";
            case 3 -> "week($1)";
            default -> throw call.error("supports only the modes 0, 1 and 3");
        };
        return call.sqlCast(SqlType.UINT8, template, Times.wall(call, 0, 2));
    }

    /// Cuts towards 1970.
    private static Value toUnixMillis(Call call) {
        Value time = call.argument(0, Kind.DATE_TIME);
        return call.sqlCast(
                SqlType.INT64, Types.scale(time.type()) > 6 ? "epoch_ns($1) // 1000000" : "epoch_us($1) // 1000", time);
    }

    /// A Date counts from its midnight in UTC, whatever the zone.
    private static Value toUnixTimestamp(Call call) {
        SqlType type = Types.dateTime(Times.namedZone(call, 0, 1));
        Value value = call.argument(0, Kind.DATE_TIME, Kind.DATE, Kind.STRING);
        Value time = value.is(Kind.STRING) ? TimeText.read(call, type) : Clocks.coarse(value);
        return call.sqlCast(Types.UINT32, Sql.floorDiv("epoch_us($1)", Times.MICROS), time);
    }

    private static Value fromUnixTimestamp(Call call) {
        List<Value> arguments = new ArrayList<>(call.arguments());
        if (call.count() == 1 || !Times.isTime(call.type(0))) {
            arguments.set(0, call.cast(call.argument(0, Kind.INTEGER), Types.DATE_TIME));
        }
        return call.count() == 1 ? arguments.getFirst() : TimeFormat.format(call.with(arguments));
    }

    private static Value now(Call call, SqlType type) {
        Instant start = call.context().start();
        long step = Math.powExact(10L, 9 - Types.scale(type));
        Instant cut = Instant.ofEpochSecond(start.getEpochSecond(), start.getNano() / step * step);
        return call.sqlCast(
                type,
                "$1",
                Sql.string(LocalDateTime.ofInstant(cut, ZoneOffset.UTC).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)));
    }

    private static Value daysAgo(Call call, int days) {
        LocalDate today =
                LocalDate.ofInstant(call.context().start(), call.context().zoneOf(Types.DATE_TIME));
        return call.sqlCast(Types.DATE, "'$1'", today.minusDays(days));
    }
}
