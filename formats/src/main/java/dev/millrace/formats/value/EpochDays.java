package dev.millrace.formats.value;

import java.time.Month;
import java.time.Year;

/// The proleptic Gregorian calendar, as days from 1970-01-01.
public final class EpochDays {
    public static final int SECONDS_PER_DAY = 86_400;

    /// What [#of] returns for a day that does not exist.
    public static final int NO_SUCH_DAY = Integer.MIN_VALUE;

    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_BEFORE_EPOCH = 719_468;
    private static final int DAYS_PER_4_YEARS = 1461;
    private static final int DAYS_PER_5_MONTHS = 153;
    private static final int MARCH_TO_JANUARY = 306;
    private static final int DAY_BITS = 9;

    private EpochDays() {}

    /// Returns the number of a day in the years 0 to 9999, or [#NO_SUCH_DAY].
    public static int of(int year, int month, int day) {
        if (year < 0 || year > 9999 || month < 1 || month > 12 || day < 1 || day > lengthOfMonth(year, month)) {
            return NO_SUCH_DAY;
        }
        // Years that start in March end with their leap day. An extra 400 of them keep year 0 positive.
        int marchYear = year + 400 - (month <= 2 ? 1 : 0);
        int monthsFromMarch = month <= 2 ? month + 9 : month - 3;
        int daysBeforeYear = 365 * marchYear + marchYear / 4 - marchYear / 100 + marchYear / 400;
        return daysBeforeYear + daysBefore(monthsFromMarch) + day - 1 - DAYS_PER_400_YEARS - DAYS_BEFORE_EPOCH;
    }

    /// Finds the date of a day in the years -399 to 20,000. It is packed in a number, so that nothing is allocated:
    /// read it with [#year], [#month], [#dayOfMonth] and [#dayFromMarch].
    public static int date(long epochDay) {
        // In quarters of a day from 1 March of the year -400, centuries and the years within them have constant
        // lengths. Both divisions are multiplications by a reciprocal, which is exact over this range.
        long quarterDays = 4 * (epochDay + DAYS_BEFORE_EPOCH + DAYS_PER_400_YEARS) + 3;
        long century = (quarterDays * ((1L << 44) / DAYS_PER_400_YEARS + 1)) >>> 44;
        long inCentury = (quarterDays - century * DAYS_PER_400_YEARS) | 3;
        long yearInCentury = (inCentury * ((1L << 32) / DAYS_PER_4_YEARS + 1)) >>> 32;
        int dayFromMarch = (int) (inCentury - yearInCentury * DAYS_PER_4_YEARS) >>> 2;
        int year = (int) (100 * century + yearInCentury) - 400 + ((MARCH_TO_JANUARY - 1 - dayFromMarch) >>> 31);
        return (year << DAY_BITS) | dayFromMarch;
    }

    public static int year(int date) {
        return date >> DAY_BITS;
    }

    public static int month(int date) {
        return (monthsFromMarch(date) + 2) % 12 + 1;
    }

    public static int dayOfMonth(int date) {
        return dayFromMarch(date) - daysBefore(monthsFromMarch(date)) + 1;
    }

    /// From 0 for 1 March to 365 for 29 February, so it gives the month and day whatever the year.
    public static int dayFromMarch(int date) {
        return date & ((1 << DAY_BITS) - 1);
    }

    private static int monthsFromMarch(int date) {
        return (5 * dayFromMarch(date) + 2) / DAYS_PER_5_MONTHS;
    }

    private static int daysBefore(int monthsFromMarch) {
        return (DAYS_PER_5_MONTHS * monthsFromMarch + 2) / 5;
    }

    public static int lengthOfMonth(int year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }
}
