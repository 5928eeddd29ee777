package dev.millrace.formats.cast;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.PowersOfTen;
import dev.millrace.formats.value.ZoneOffsets;
import java.math.BigInteger;
import java.time.ZoneId;
import java.time.ZoneOffset;

/// Conversions of instants, days and times of day. Those that leave out a part of a value are here to be asked for by
/// name, as [Cast#to] never does.
public final class TimeCasts {
    private static final int NANO_DIGITS = 9;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long LAST_DAY = EpochDays.of(9999, 12, 31);

    private TimeCasts() {}

    /// Turns instants into the times that the zone's clocks show, held as if those clocks were in UTC.
    public static Cast wallClock(Cast instants, ZoneId zone) {
        var type = new DataType.DateTime(precision(instants), ZoneOffset.UTC);
        if (zone.normalized().equals(ZoneOffset.UTC)) {
            return instants.as(type);
        }
        var offsets = new ZoneOffsets(zone);
        return instants.mapped(type, (from, to, row) -> {
            long seconds = seconds(from, row);
            store(seconds + offsets.offsetAt(seconds), nanos(from, row), to, row);
        });
    }

    /// The reverse of [#wallClock], for times that are stored without a zone: they are those of the clocks in the
    /// target's zone, as text without an offset is. Changes nothing for a target that has no zone.
    public static Cast fromWallClock(Cast wallClock, DataType target) {
        if (!isZoned(target)) {
            return wallClock;
        }
        ZoneId zone = ((DataType.DateTime) target).zone();
        var offsets = new ZoneOffsets(zone);
        return wallClock.mapped(
                new DataType.DateTime(precision(wallClock), zone),
                (from, to, row) -> store(offsets.toEpochSecond(seconds(from, row)), nanos(from, row), to, row));
    }

    /// Whether the type is that of instants in another zone than UTC.
    public static boolean isZoned(DataType type) {
        return type instanceof DataType.DateTime instants
                && !instants.zone().normalized().equals(ZoneOffset.UTC);
    }

    /// Keeps the day of what [#wallClock] gives.
    public static Cast day(Cast wallClock) {
        return wallClock
                .checked(withinYears(0))
                .mapped(DataType.DATE, (from, to, row) -> ((LongColumn) to).values()[row] = day(from, row));
    }

    /// Keeps the time of day of what [#wallClock] gives.
    public static Cast timeOfDay(Cast wallClock) {
        return wallClock.mapped(
                new DataType.Time(precision(wallClock)),
                (from, to, row) -> ((LongColumn) to).values()[row] = nanoOfDay(from, row));
    }

    /// Lets days, and instants in UTC, pass from the start of `firstYear` to the end of 9999.
    public static Cast.Rule withinYears(int firstYear) {
        long firstDay = EpochDays.of(firstYear, 1, 1);
        return (column, row) -> {
            long day = column instanceof LongColumn days ? days.values()[row] : day(column, row);
            if (day < firstDay || day > LAST_DAY) {
                throw new BadValue("lies outside the years " + firstYear + " to 9999", null);
            }
        };
    }

    static Cast midnight(Cast days, DataType.DateTime target) {
        var offsets = new ZoneOffsets(target.zone());
        return days.mapped(
                target,
                (from, to, row) -> store(
                        offsets.toEpochSecond(((LongColumn) from).values()[row] * EpochDays.SECONDS_PER_DAY),
                        0,
                        to,
                        row));
    }

    static void requireMidnight(Column wallClock, int row) {
        if (nanoOfDay(wallClock, row) != 0) {
            throw new BadValue("has a time of day, which a Date cannot hold", "convert it to a DateTime");
        }
    }

    /// Refuses instants or times of day that have more than `digits` after the second.
    static Cast toPrecision(Cast times, int ownDigits, int digits) {
        if (ownDigits <= digits) {
            return times;
        }
        long unit = PowersOfTen.of(NANO_DIGITS - digits);
        String problem =
                digits == 0 ? "has a fraction of a second" : "has more than " + digits + " digits after the second";
        return times.checked((column, row) -> {
            if ((column instanceof LongColumn ofDay ? ofDay.values()[row] : nanos(column, row)) % unit != 0) {
                throw new BadValue(problem, "convert it to a finer type");
            }
        });
    }

    /// @param numbers of Int64, or of a Decimal with nine digits after the point
    static Cast fromEpochSeconds(Cast numbers, ZoneId zone) {
        Cast instants = numbers.type() instanceof DataType.Int
                ? numbers.mapped(
                        new DataType.DateTime(0, zone),
                        (from, to, row) -> store(((LongColumn) from).values()[row], 0, to, row))
                : numbers.mapped(new DataType.DateTime(NANO_DIGITS, zone), TimeCasts::fromSeconds);
        return instants.checked(withinYears(0));
    }

    private static void fromSeconds(Column from, Column to, int row) {
        BigInteger count = NumberCasts.unscaled(from, row);
        BigInteger unit = BigInteger.valueOf(NANOS_PER_SECOND);
        BigInteger nanos = count.mod(unit);
        // Through a double, seconds within the years to 9999 stay exact and all others stay outside them.
        store((long) count.subtract(nanos).divide(unit).doubleValue(), nanos.intValue(), to, row);
    }

    static Cast toWholeSeconds(Cast instants) {
        return toPrecision(instants, precision(instants), 0)
                .mapped(DataType.INT64, (from, to, row) -> ((LongColumn) to).values()[row] = seconds(from, row));
    }

    /// Fills a wide Decimal with nine digits after the point.
    static void toSeconds(Column from, Column to, int row) {
        long whole = seconds(from, row) * NANOS_PER_SECOND;
        long low = whole + nanos(from, row);
        long carry = Long.compareUnsigned(low, whole) < 0 ? 1 : 0;
        ((Int128Column) to).highs()[row] = Math.multiplyHigh(seconds(from, row), NANOS_PER_SECOND) + carry;
        ((Int128Column) to).lows()[row] = low;
    }

    private static int precision(Cast instants) {
        return ((DataType.DateTime) instants.type()).precision();
    }

    private static long day(Column instants, int row) {
        return Math.floorDiv(seconds(instants, row), EpochDays.SECONDS_PER_DAY);
    }

    private static long nanoOfDay(Column instants, int row) {
        return Math.floorMod(seconds(instants, row), EpochDays.SECONDS_PER_DAY) * NANOS_PER_SECOND
                + nanos(instants, row);
    }

    private static long seconds(Column instants, int row) {
        return ((InstantColumn) instants).seconds()[row];
    }

    private static int nanos(Column instants, int row) {
        return ((InstantColumn) instants).nanos()[row];
    }

    private static void store(long seconds, int nanos, Column instants, int row) {
        ((InstantColumn) instants).seconds()[row] = seconds;
        ((InstantColumn) instants).nanos()[row] = nanos;
    }
}
