package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.cast.StoredNumbers;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.PowersOfTen;

/// The readers of days, times of day and instants.
final class TimeReaders {

    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long FIRST_DAY = EpochDays.of(0, 1, 1);
    private static final long LAST_DAY = EpochDays.of(9999, 12, 31);
    private static final long FIRST_SECOND = FIRST_DAY * EpochDays.SECONDS_PER_DAY;
    private static final long LAST_SECOND = (LAST_DAY + 1) * EpochDays.SECONDS_PER_DAY - 1;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;
    private static final String OUTSIDE = "from 1970 lies outside the years 0 to 9999";

    private TimeReaders() {}

    static void dates(Values values, int from, int count, Column column, int at) {
        ValueReaders.int32(values, from, count, column, at);
        long[] days = ((LongColumn) column).values();
        ValueReaders.requireRange(days, at, count, FIRST_DAY, LAST_DAY, "in days " + OUTSIDE);
    }

    static ValueReader times(int digits) {
        long last = EpochDays.SECONDS_PER_DAY * PowersOfTen.of(digits) - 1;
        long nanosPerUnit = StoredNumbers.nanosPerTick(digits);
        ValueReader units = ValueReaders.within(0, last, "is not a time of day before 24:00");
        return (values, from, count, column, at) -> {
            units.read(values, from, count, column, at);
            long[] times = ((LongColumn) column).values();
            for (int row = at; row < at + count; row++) {
                times[row] *= nanosPerUnit;
            }
        };
    }

    static ValueReader timestamps(int digits) {
        long unitsPerSecond = PowersOfTen.of(digits);
        long nanosPerUnit = StoredNumbers.nanosPerTick(digits);
        return (values, from, count, column, at) -> {
            long[] seconds = ((InstantColumn) column).seconds();
            int[] nanos = ((InstantColumn) column).nanos();
            int start = values.start(from);
            for (int i = 0; i < count; i++) {
                long units = Words.getLong(values.data(), start + i * Long.BYTES);
                long whole = Math.floorDiv(units, unitsPerSecond);
                seconds[at + i] = whole;
                nanos[at + i] = (int) ((units - whole * unitsPerSecond) * nanosPerUnit);
            }
            requireYears(seconds, at, count);
        };
    }

    /// Refuses the two numbers that DuckDB stores for infinity.
    static ValueReader finite(ValueReader timestamps) {
        return (values, from, count, column, at) -> {
            int start = values.start(from);
            for (int i = 0; i < count; i++) {
                if (Math.abs(Words.getLong(values.data(), start + i * Long.BYTES)) == Long.MAX_VALUE) {
                    throw new Flaw("a stored value is DuckDB's infinity, which lies outside the years 0 to 9999");
                }
            }
            timestamps.read(values, from, count, column, at);
        };
    }

    /// Each is the nanoseconds of a day, and then its Julian number.
    static void int96(Values values, int from, int count, Column column, int at) {
        long[] seconds = ((InstantColumn) column).seconds();
        int[] nanos = ((InstantColumn) column).nanos();
        for (int i = 0; i < count; i++) {
            int start = values.start(from + i);
            long ofDay = Words.getLong(values.data(), start);
            long day = Words.getInt(values.data(), start + Long.BYTES) - JULIAN_DAY_OF_EPOCH;
            seconds[at + i] = day * EpochDays.SECONDS_PER_DAY + Math.floorDiv(ofDay, NANOS_PER_SECOND);
            nanos[at + i] = (int) Math.floorMod(ofDay, NANOS_PER_SECOND);
        }
        requireYears(seconds, at, count);
    }

    private static void requireYears(long[] seconds, int at, int count) {
        ValueReaders.requireRange(seconds, at, count, FIRST_SECOND, LAST_SECOND, "in seconds " + OUTSIDE);
    }
}
