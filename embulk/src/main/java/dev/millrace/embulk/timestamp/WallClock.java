package dev.millrace.embulk.timestamp;

import dev.millrace.formats.value.EpochDays;
import java.time.LocalDate;

/// The date and time that a zone's clocks show. One instance is set again for each value.
final class WallClock {
    private static final int THURSDAY = 4;

    private LocalDate date = LocalDate.EPOCH;
    private long epochDay;
    private int secondOfDay;

    /// @param wallSeconds seconds from 1970-01-01 00:00 on the same clocks
    void set(long wallSeconds) {
        epochDay = Math.floorDiv(wallSeconds, EpochDays.SECONDS_PER_DAY);
        secondOfDay = (int) (wallSeconds - epochDay * EpochDays.SECONDS_PER_DAY);
        date = LocalDate.ofEpochDay(epochDay);
    }

    int year() {
        return date.getYear();
    }

    int month() {
        return date.getMonthValue();
    }

    int day() {
        return date.getDayOfMonth();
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
        return LocalDate.ofEpochDay(epochDay);
    }
}
