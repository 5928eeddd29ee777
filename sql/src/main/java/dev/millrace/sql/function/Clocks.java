package dev.millrace.sql.function;

import dev.millrace.formats.value.ZoneOffsets;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;

/// Goes between instants and what the clocks of a zone show, which DuckDB holds as a TIMESTAMP too.
public final class Clocks {
    private Clocks() {}

    public static boolean isUtc(ZoneId zone) {
        return zone.normalized().equals(ZoneOffset.UTC);
    }

    /// What the clocks show at a DateTime. A Date stays as it is.
    public static Value wall(Context context, Value time, ZoneId zone) {
        return time.is(Kind.DATE) ? time : shifted(context, time, zone, true);
    }

    /// As the other, in the zone of the value's type.
    public static Value wall(Context context, Value time) {
        return wall(context, time, context.zoneOf(time.type()));
    }

    /// Without nanoseconds. DuckDB's calendar functions and casts would drop them by rounding.
    public static Value coarse(Value time) {
        return Types.scale(time.type()) <= 6
                ? time
                : Value.of(
                        Types.dateTime64(6, Types.namedZone(time.type())),
                        "make_timestamp(" + Sql.floorDiv("epoch_ns(" + time + ")", 1000) + ")");
    }

    /// The DateTime of a type at which the clocks of its zone show a TIMESTAMP or DATE. A repeated time is the earlier
    /// one, and a skipped time is an error.
    public static Value instant(Context context, Object wall, SqlType type) {
        return shifted(context, Value.of(type, Sql.cast(wall, type)), context.zoneOf(type), false);
    }

    private static Value shifted(Context context, Value time, ZoneId zone, boolean toWall) {
        if (isUtc(zone)) {
            return time;
        }
        Value utc = time.as(Types.dateTime64(Types.scale(time.type()), ZoneOffset.UTC));
        Supplier<Routine.Kernel> kernels = () -> {
            var offsets = new ZoneOffsets(zone);
            return Row.kernel("time zone " + zone, Types.data(utc.type()), row -> {
                Instant given = row.instant(0);
                long seconds = given.getEpochSecond();
                return Instant.ofEpochSecond(
                        toWall ? seconds + offsets.offsetAt(seconds) : offsets.toEpochSecond(seconds), given.getNano());
            });
        };
        return context.routine(List.of(Clocks.class, zone, toWall), utc.type(), kernels, List.of(utc))
                .as(time.type());
    }
}
