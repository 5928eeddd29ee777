package dev.millrace.embulk.timestamp;

import dev.millrace.formats.value.EpochDays;
import java.time.LocalDate;

/// The date and time that a zone's clocks show. One instance is set again for each value.
final class WallClock {
    private static final int THURSDAY = 4;

    private long epochDay;
    private int packedDate;
    private int secondOfDay;

    /// @param wallSeconds seconds from 1970-01-01 00:00 on the same clocks
    void set(long wallSeconds) {
        epochDay = Math.floorDiv(wallSeconds, EpochDays.SECONDS_PER_DAY);
        secondOfDay = (int) (wallSeconds - epochDay * EpochDays.SECONDS_PER_DAY);
        packedDate = EpochDays.date(epochDay);
    }

    int year() {
        return EpochDays.year(packedDate);
    }

    int month() {
        return EpochDays.month(packedDate);
    }

    int day() {
        return EpochDays.dayOfMonth(packedDate);
    }

    int hour() {
        return secondOfDay / 3600;
    }

    int minute() {
        return secondOfDay / 60 % 60;
    }

    int second() {
        return secondOfDay % 60;
    }

    /// Sunday is 0.
    int weekday() {
        return Math.floorMod(epochDay + THURSDAY, 7);
    }

    /// For the rare parts that are worth an allocation.
    LocalDate date() {
        return LocalDate.of(year(), month(), day());
    }
}
