package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.EpochDays;

/// Reads the fixed-width spellings `YYYY-MM-DD` and `hh:mm:ss`, each with a few operations on whole words.
public final class IsoText {
    public static final int DATE_BYTES = 10;
    public static final int TIME_BYTES = 8;

    /// What both methods return for any other text. [TemporalText] then takes it, or says what is wrong.
    public static final int UNUSUAL = EpochDays.NO_SUCH_DAY;

    // XOR with a template leaves digit values in the digits' places, and zero where a separator is right.
    private static final long DATE_TEMPLATE = Words.getLong("0000-00-".getBytes(UTF_8), 0);
    private static final long DATE_SEPARATORS = 0xFF0000FF00000000L;
    private static final long YEAR_DIGITS = 0x00000000FFFFFFFFL;
    private static final long MONTH_DIGITS = 0x0000FFFF00000000L;
    private static final long DAY_DIGITS = 0xFFFF000000000000L;
    private static final long TIME_TEMPLATE = Words.getLong("00:00:00".getBytes(UTF_8), 0);
    private static final long TIME_SEPARATORS = 0x0000FF0000FF0000L;

    private static final int FIRST_YEAR = 1900;
    private static final int MONTHS = 300 * 12;

    private static final int LENGTH_BITS = 5;

    /// For each month from [#FIRST_YEAR] on: the epoch day on which it begins, above its length.
    private static final int[] CALENDAR = new int[MONTHS];

    static {
        int start = EpochDays.of(FIRST_YEAR, 1, 1);
        for (int month = 0; month < MONTHS; month++) {
            int length = EpochDays.lengthOfMonth(FIRST_YEAR + month / 12, month % 12 + 1);
            CALENDAR[month] = start << LENGTH_BITS | length;
            start += length;
        }
    }

    private IsoText() {}

    public static int epochDay(byte[] data, int start) {
        return hasDateSeparators(data, start) ? dayAt(place(dateDigits(data, start))) : UNUSUAL;
    }

    static boolean hasDateSeparators(byte[] data, int start) {
        return ((Words.getLong(data, start) ^ DATE_TEMPLATE) & DATE_SEPARATORS) == 0;
    }

    /// The first step of [#epochDay]: the digit values of `YYYYMMDD`, unchecked.
    static long dateDigits(byte[] data, int start) {
        long head = Words.getLong(data, start);
        long tail = Words.getLong(data, start + DATE_BYTES - Long.BYTES);
        return ((head & YEAR_DIGITS) | ((head >>> Byte.SIZE) & MONTH_DIGITS) | (tail & DAY_DIGITS)) ^ Digits.ZEROS;
    }

    /// The second step: the months since the year 0, above the day of the month. It is negative for a character that is
    /// no digit or a month that does not exist. There is no branch, so the JIT runs a loop of it on vectors.
    static long place(long digits) {
        long pairs = Digits.pairs(digits);
        long monthOfYear = pair(pairs, 4) - 1;
        long month = pair(pairs, 0) * 1200 + pair(pairs, 2) * 12 + monthOfYear;
        long wrong = -(Digits.faults(digits) >>> 1) | monthOfYear | (11 - monthOfYear);
        return month << Byte.SIZE | pair(pairs, 6) | (wrong & Long.MIN_VALUE);
    }

    /// The last step: the epoch day, or [#UNUSUAL].
    static int dayAt(long place) {
        long month = (place >>> Byte.SIZE) - FIRST_YEAR * 12;
        int dayOfMonth = (int) pair(place, 0);
        if (month < 0 || month >= MONTHS) {
            int months = (int) (place >>> Byte.SIZE);
            return place < 0 ? UNUSUAL : EpochDays.of(months / 12, months % 12 + 1, dayOfMonth);
        }
        int entry = CALENDAR[(int) month];
        return dayOfMonth > 0 && dayOfMonth <= (entry & ((1 << LENGTH_BITS) - 1))
                ? (entry >> LENGTH_BITS) + dayOfMonth - 1
                : UNUSUAL;
    }

    public static int secondOfDay(byte[] data, int start) {
        long digits = Words.getLong(data, start) ^ TIME_TEMPLATE;
        long pairs = Digits.pairs(digits);
        long hour = pair(pairs, 0);
        long minute = pair(pairs, 3);
        long second = pair(pairs, 6);
        boolean valid =
                (Digits.faults(digits) | (digits & TIME_SEPARATORS)) == 0 && hour < 24 && minute < 60 && second < 60;
        return valid ? (int) (hour * 3600 + minute * 60 + second) : UNUSUAL;
    }

    private static long pair(long pairs, int place) {
        return (pairs >>> (place * Byte.SIZE)) & 0xFF;
    }
}
