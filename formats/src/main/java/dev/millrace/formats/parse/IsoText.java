package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.EpochDays;
import java.util.Arrays;

/// Reads the fixed-width spellings `YYYY-MM-DD` and `hh:mm:ss`, each with a few operations on whole words.
final class IsoText {
    static final int DATE_BYTES = 10;
    static final int TIME_BYTES = 8;

    /// What both methods return for any other text. [TemporalText] then takes it, or says what is wrong.
    static final int UNUSUAL = Integer.MIN_VALUE;

    // XOR with a template leaves digit values in the digits' places, and zero where a separator is right.
    private static final long DATE_TEMPLATE = Words.getLong("0000-00-".getBytes(UTF_8), 0);
    private static final long DATE_SEPARATORS = 0xFF0000FF00000000L;
    private static final long TIME_TEMPLATE = Words.getLong("00:00:00".getBytes(UTF_8), 0);
    private static final long TIME_SEPARATORS = 0x0000FF0000FF0000L;

    private static final int FIRST_YEAR = 1900;
    private static final int MONTHS = 300 * 12;

    /// The epoch day on which each month from [#FIRST_YEAR] on begins.
    private static final int[] MONTH_STARTS = new int[MONTHS + 1];

    static {
        Arrays.setAll(MONTH_STARTS, month -> EpochDays.of(FIRST_YEAR + month / 12, month % 12 + 1, 1));
    }

    private IsoText() {}

    static int epochDay(byte[] data, int start) {
        long head = Words.getLong(data, start) ^ DATE_TEMPLATE;
        long tail = (Words.getLong(data, start + Long.BYTES) ^ Digits.ZEROS) & 0xFFFF;
        long pairs = Digits.pairs(head);
        int year = pair(pairs, 0) * 100 + pair(pairs, 2);
        int monthOfYear = pair(pairs, 5) - 1;
        int dayOfMonth = pair(Digits.pairs(tail), 0) - 1;
        int month = (year - FIRST_YEAR) * 12 + monthOfYear;
        long faults = Digits.faults(head) | Digits.faults(tail) | (head & DATE_SEPARATORS);
        if (faults != 0 || (monthOfYear | (11 - monthOfYear) | dayOfMonth | month | (MONTHS - 1 - month)) < 0) {
            return UNUSUAL;
        }
        int day = MONTH_STARTS[month] + dayOfMonth;
        return day < MONTH_STARTS[month + 1] ? day : UNUSUAL;
    }

    static int secondOfDay(byte[] data, int start) {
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
