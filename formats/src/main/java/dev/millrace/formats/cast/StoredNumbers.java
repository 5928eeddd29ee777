package dev.millrace.formats.cast;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.PowersOfTen;

/// The casts from the 64-bit counts that binary formats store to what they stand for.
public final class StoredNumbers {
    private static final int NANO_DIGITS = 9;

    private StoredNumbers() {}

    /// @param problem what to say of a number outside the bounds
    public static Cast within(long min, long max, String problem) {
        return Cast.from(DataType.INT64).checked((column, row) -> {
            if (number(column, row) < min || number(column, row) > max) {
                throw new BadValue(problem, null);
            }
        });
    }

    /// Days from 1970.
    public static Cast dates() {
        return Cast.from(DataType.INT64).checked(TimeCasts.withinYears(0)).as(DataType.DATE);
    }

    /// Ticks of the type's precision from midnight.
    public static Cast times(DataType.Time type) {
        long nanosPerTick = nanosPerTick(type.precision());
        return within(
                        0,
                        EpochDays.SECONDS_PER_DAY * PowersOfTen.of(type.precision()) - 1,
                        "is out of range for a time of day")
                .mapped(type, (from, to, row) -> ((LongColumn) to).values()[row] = number(from, row) * nanosPerTick);
    }

    /// Ticks of the type's precision from 1970.
    public static Cast instants(DataType.DateTime type) {
        long perSecond = PowersOfTen.of(type.precision());
        long nanosPerTick = nanosPerTick(type.precision());
        Cast.Rule years = TimeCasts.withinYears(0);
        return Cast.from(DataType.INT64).mapped(type, (from, to, row) -> {
            ((InstantColumn) to).seconds()[row] = Math.floorDiv(number(from, row), perSecond);
            ((InstantColumn) to).nanos()[row] = (int) (Math.floorMod(number(from, row), perSecond) * nanosPerTick);
            years.check(to, row);
        });
    }

    public static long nanosPerTick(int precision) {
        return PowersOfTen.of(NANO_DIGITS - precision);
    }

    private static long number(Column column, int row) {
        return ((LongColumn) column).values()[row];
    }
}
