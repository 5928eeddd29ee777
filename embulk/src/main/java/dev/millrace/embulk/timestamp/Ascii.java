package dev.millrace.embulk.timestamp;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.stream.Stream;

/// Classes of ASCII characters, and the English words of timestamps.
final class Ascii {
    /// The bit in which the two cases of a letter differ.
    static final int CASE_BIT = 0x20;

    /// The length of an abbreviated month or weekday.
    static final int SHORT_NAME = 3;

    static final byte[][] MONTHS =
            words("January February March April May June July August September October November December");
    static final byte[][] WEEKDAYS = words("Sunday Monday Tuesday Wednesday Thursday Friday Saturday");

    /// Alternately before and after noon.
    static final byte[][] MERIDIEMS = words("AM PM A.M. P.M.");

    private Ascii() {}

    static boolean isDigit(int c) {
        return c >= '0' && c <= '9';
    }

    static boolean isLetter(int c) {
        return (c | CASE_BIT) >= 'a' && (c | CASE_BIT) <= 'z';
    }

    static boolean isSpace(int c) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }

    private static byte[][] words(String list) {
        return Stream.of(list.split(" ")).map(word -> word.getBytes(US_ASCII)).toArray(byte[][]::new);
    }
}
