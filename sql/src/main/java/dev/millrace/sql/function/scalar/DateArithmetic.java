package dev.millrace.sql.function.scalar;

import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Clocks;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.time.Instant;

/// Adds units to times, and counts the units between two.
final class DateArithmetic {
    /// From the Monday before 1970-01-01.
    private static final int DAYS_INTO_FIRST_WEEK = 3;

    private DateArithmetic() {}

    static void define(Library library) {
        for (Unit unit : Unit.values()) {
            library.define("add" + unit.title() + "s", 2, call -> move(call, "plus", unit))
                    .strict();
            library.define("subtract" + unit.title() + "s", 2, call -> move(call, "minus", unit))
                    .strict();
        }
        library.define("dateDiff", 3, 4, DateArithmetic::difference)
                .strict()
                .anyCase("date_diff", "timestampDiff", "timestamp_diff");
    }

    private static Value move(Call call, String operator, Unit unit) {
        Value time = call.argument(0, Kind.DATE, Kind.DATE_TIME, Kind.STRING);
        Value amount = call.invoke("toInterval" + unit.title(), call.argument(1, Kind.INTEGER, Kind.FLOAT));
        return call.invoke(
                operator, time.is(Kind.STRING) ? TimeText.read(call, Types.dateTime64(3, null)) : time, amount);
    }

    /// Counts the boundaries that lie between the times, each in its own zone unless one is given.
    private static Value difference(Call call) {
        Unit unit = Unit.of(call, 0);
        if (unit == Unit.HOUR && epochOffset(call, 1) != epochOffset(call, 2)) {
            throw call.error("cannot count hours between two time zones; name one as the fourth argument");
        }
        return call.sqlCast(SqlType.INT64, "$2 - $1", ordinal(call, 1, unit), ordinal(call, 2, unit));
    }

    private static int epochOffset(Call call, int time) {
        return Times.zone(call, time, 3).getRules().getOffset(Instant.EPOCH).getTotalSeconds();
    }

    private static String ordinal(Call call, int index, Unit unit) {
        if (!unit.isBelow(Unit.DAY)) {
            Value wall = Times.wall(call, index, 3);
            return Sql.floorDiv(
                    unit.isBelow(Unit.MONTH)
                            ? "(" + Times.epochDay(wall) + " + " + DAYS_INTO_FIRST_WEEK + ")"
                            : Times.months(wall),
                    unit.length());
        }
        Value given = call.argument(index, Kind.DATE, Kind.DATE_TIME);
        Value time =
                given.is(Kind.DATE) ? Times.startOfDay(call, given, Types.dateTime(Times.zone(call, index, 3))) : given;
        if (unit == Unit.NANOSECOND) {
            return "epoch_ns(" + time + ")";
        }
        long shift = unit == Unit.HOUR ? epochOffset(call, index) * Times.MICROS : 0;
        return Sql.floorDiv("(epoch_us(" + Clocks.coarse(time) + ") - (" + shift + "))", unit.nanos() / 1000);
    }
}
