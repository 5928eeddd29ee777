package dev.millrace.embulk.timestamp;

import dev.millrace.formats.value.EpochDays;
import java.time.LocalDate;

/// The date and time that a zone's clocks show. One instance is set again for each value.
final class WallClock {
    private static final int THURSDAY = 4;
    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_PER_4_YEARS = 1461;
    private static final int DAYS_PER_5_MONTHS = 153;

    /// Years that start in March end with their leap day.
    private static final int FIRST_OF_MARCH = EpochDays.of(0, 3, 1);

    private long epochDay;
    private int year;
    private int month;
    private int day;
    private int secondOfDay;

    /// @param wallSeconds seconds from 1970-01-01 00:00 on the same clocks
    void set(long wallSeconds) {
        epochDay = Math.floorDiv(wallSeconds, EpochDays.SECONDS_PER_DAY);
        secondOfDay = (int) (wallSeconds - epochDay * EpochDays.SECONDS_PER_DAY);

        // Counted in quarters of a day, all centuries are equally long, and so are the years within one.
        long quarters = 4 * (epochDay - FIRST_OF_MARCH) + 3;
        int inCentury = Math.floorMod(quarters, DAYS_PER_400_YEARS) | 3;
        int dayFromMarch = inCentury % DAYS_PER_4_YEARS / 4;
        int monthFromMarch = (5 * dayFromMarch + 2) / DAYS_PER_5_MONTHS;
        int nextYear = monthFromMarch / 10;
        year = 100 * (int) Math.floorDiv(quarters, DAYS_PER_400_YEARS) + inCentury / DAYS_PER_4_YEARS + nextYear;
        month = monthFromMarch + 3 - 12 * nextYear;
        day = dayFromMarch - (DAYS_PER_5_MONTHS * monthFromMarch + 2) / 5 + 1;
    }

    int year() {
        return year;
    }

    int month() {
        return month;
    }

    int day() {
        return day;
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
        return LocalDate.of(year, month, day);
    }
}
