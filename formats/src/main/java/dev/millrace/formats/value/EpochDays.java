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
        return daysBeforeYear + (153 * monthsFromMarch + 2) / 5 + day - 1 - DAYS_PER_400_YEARS - DAYS_BEFORE_EPOCH;
    }

    public static int lengthOfMonth(int year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }
}
