package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Clocks;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// What the functions of dates and times share.
final class Times {
    static final long MICROS = 1_000_000;

    private Times() {}

    static boolean isTime(SqlType type) {
        return Kind.DATE.has(type) || Kind.DATE_TIME.has(type);
    }

    /// The zone that an optional argument names, or else the one in the type of another argument, or null.
    static @Nullable ZoneId namedZone(Call call, int time, int zone) {
        return zone < call.count() ? call.constantZone(zone) : Types.namedZone(call.type(time));
    }

    /// The same as [#namedZone], with the session's zone for null.
    static ZoneId zone(Call call, int time, int zone) {
        return call.context().zoneOf(Types.dateTime(namedZone(call, time, zone)));
    }

    /// A DateTime argument, in the zone that an optional argument names.
    static Value inZone(Call call, int time, int zone) {
        Value value = call.argument(time, Kind.DATE_TIME);
        ZoneId named = namedZone(call, time, zone);
        return value.as(
                Types.isDateTime64(value.type())
                        ? Types.dateTime64(Types.scale(value.type()), named)
                        : Types.dateTime(named));
    }

    /// What the clocks show at an argument, to the microsecond. A Date stays as it is.
    static Value wall(Call call, int time, int zone) {
        return Clocks.wall(
                call.context(), Clocks.coarse(call.argument(time, Kind.DATE, Kind.DATE_TIME)), zone(call, time, zone));
    }

    /// The first instant of a DATE in the zone of a type, also where clocks skip midnight.
    static Value startOfDay(Call call, Object day, SqlType type) {
        ZoneId zone = call.context().zoneOf(type);
        if (Clocks.isUtc(zone)) {
            return call.sqlCast(type, "CAST($1 AS DATE)", day);
        }
        return call.java(type, row -> row.date(0).atStartOfDay(zone).toInstant(), call.sqlCast(Types.DATE, "$1", day));
    }

    /// A BIGINT of the days since 1970 of a DATE or TIMESTAMP.
    static String epochDay(Value wall) {
        return "(CAST(" + wall + " AS DATE) - DATE '1970-01-01')";
    }

    /// A BIGINT of the months since the year 0.
    static String months(Value wall) {
        return Sql.fill("(year($1) * 12 + month($1) - 1)", wall);
    }
}
