package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.EpochDays;

/// Reads the fixed-width spellings `YYYY-MM-DD` and `hh:mm:ss`, each with a few operations on whole words.
public final class IsoText {
    public static final int DATE_BYTES = 10;
    public static final int TIME_BYTES = 8;

    /// What both methods return for any other text. [TemporalText] then takes it, or says what is wrong.
    public static final int UNUSUAL = Integer.MIN_VALUE;

    // XOR with a template leaves digit values in the digits' places, and zero where a separator is right.
    private static final long DATE_TEMPLATE = Words.getLong("0000-00-".getBytes(UTF_8), 0);
    private static final long DATE_SEPARATORS = 0xFF0000FF00000000L;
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
        long head = Words.getLong(data, start) ^ DATE_TEMPLATE;
        int tail = Words.getInt(data, start + Long.BYTES) ^ (int) Digits.ZEROS;
        // The day's digits take the places of the separators, so that one test covers all eight.
        long digits = head | (long) (tail & 0xFF) << 56 | (long) (tail & 0xFF00) << 24;
        long pairs = Digits.pairs(head);
        int monthOfYear = pair(pairs, 5) - 1;
        int month = pair(pairs, 0) * 1200 + pair(pairs, 2) * 12 + monthOfYear - FIRST_YEAR * 12;
        if ((Digits.faults(digits) | (head & DATE_SEPARATORS)) != 0
                || monthOfYear < 0
                || monthOfYear >= 12
                || month < 0
                || month >= MONTHS) {
            return UNUSUAL;
        }
        int dayOfMonth = pair(Digits.pairs(tail), 0) - 1;
        int entry = CALENDAR[month];
        return dayOfMonth >= 0 && dayOfMonth < (entry & ((1 << LENGTH_BITS) - 1))
                ? (entry >> LENGTH_BITS) + dayOfMonth
                : UNUSUAL;
    }

    public static int secondOfDay(byte[] data, int start) {
        long digits = Words.getLong(data, start) ^ TIME_TEMPLATE;
        long pairs = Digits.pairs(digits);
        int hour = pair(pairs, 0);
        int minute = pair(pairs, 3);
        int second = pair(pairs, 6);
        boolean valid =
                (Digits.faults(digits) | (digits & TIME_SEPARATORS)) == 0 && hour < 24 && minute < 60 && second < 60;
        return valid ? hour * 3600 + minute * 60 + second : UNUSUAL;
    }

    private static int pair(long pairs, int place) {
        return (int) (pairs >>> (place * Byte.SIZE)) & 0xFF;
    }
}
