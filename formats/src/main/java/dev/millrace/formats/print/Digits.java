package dev.millrace.formats.print;

import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.PowersOfTen;

/// Prints integers eight digits at a time. Each method returns the end of its text, and may overwrite a word after it.
public final class Digits {
    /// The length of the longest 64-bit integer, with a sign or without.
    static final int MAX_LENGTH = 20;

    static final int TEN_TO_8 = 100_000_000;
    static final long TEN_TO_16 = (long) TEN_TO_8 * TEN_TO_8;

    /// Turns the digits of [#spread] into ASCII.
    static final long ZEROS = '0' * Words.EACH_BYTE;

    private static final long LOW_7_BITS_OF_HALVES = 0x0000007F0000007FL;
    private static final long LOW_4_BITS_OF_QUARTERS = 0x000F000F000F000FL;
    private static final long LAST_DIGIT = 1L << 56;

    private Digits() {}

    /// The number of bytes that a signed value is printed in.
    public static int length(long value) {
        // Neither setting the last bit nor taking the least long for its neighbour changes the number of digits.
        return count(Math.abs(Math.max(value, -Long.MAX_VALUE)) | 1) + (int) (value >>> 63);
    }

    /// The number of digits of a positive value.
    static int count(long value) {
        // 1233 / 4096 is just under log10(2), so the estimate is right or one short.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
        return estimate + (int) ((PowersOfTen.of(estimate) - 1 - value) >>> 63);
    }

    /// Puts each of the eight digits of a value below 10^8 in a byte of its own, the first in the lowest.
    ///
    /// The word is split into two, four and then eight lanes. At each step one multiplication by a scaled
    /// reciprocal divides all the lanes; a quotient stays in its lane's low half and the remainder moves up.
    /// `(x << n) - q * ((d << n) - 1)` is `q + ((x - q * d) << n)` in fewer instructions.
    static long spread(long value) {
        return spreadFours(halves(value));
    }

    /// Spreads the first `count` values. Each step has a loop of its own, short enough for the JIT to run on vectors.
    static void spread(long[] values, long[] digits, int count) {
        for (int i = 0; i < count; i++) {
            digits[i] = halves(values[i]);
        }
        for (int i = 0; i < count; i++) {
            digits[i] = quarters(digits[i]);
        }
        for (int i = 0; i < count; i++) {
            digits[i] = spreadPairs(digits[i], LOW_4_BITS_OF_QUARTERS);
        }
    }

    /// The last two steps of [#spread], for a value below 10,000 in each 32-bit lane.
    static long spreadFours(long halves) {
        return spreadPairs(quarters(halves), LOW_4_BITS_OF_QUARTERS);
    }

    private static long halves(long value) {
        long myriads = (value * 109_951_163) >>> 40;
        return (value << 32) - myriads * ((10_000L << 32) - 1);
    }

    private static long quarters(long halves) {
        long hundreds = ((halves * 10_486) >>> 20) & LOW_7_BITS_OF_HALVES;
        return (halves << 16) - hundreds * ((100 << 16) - 1);
    }

    /// The last step of [#spread], for values below 100 in lanes of 16 bits or more.
    ///
    /// @param lanes has the low four bits of each lane set
    static long spreadPairs(long pairs, long lanes) {
        long tens = ((pairs * 103) >>> 10) & lanes;
        return (pairs << 8) - tens * ((10 << 8) - 1);
    }

    static int putSigned(byte[] text, int at, long value) {
        return putUnsigned(text, putSign(text, at, value), Math.abs(value));
    }

    /// Writes a minus if `value` is negative, without a branch.
    static int putSign(byte[] text, int at, long value) {
        text[at] = '-';
        return at + (int) (value >>> 63);
    }

    static int putUnsigned(byte[] text, int at, long value) {
        return Long.compareUnsigned(value, TEN_TO_8) < 0 ? putShort(text, at, value) : putLong(text, at, value);
    }

    /// Prints a value below 10^8.
    private static int putShort(byte[] text, int at, long value) {
        return putSpread(text, at, spread(value));
    }

    /// Prints what [#spread] gave, without its leading zeros.
    static int putSpread(byte[] text, int at, long digits) {
        int leadingZeros = Long.numberOfTrailingZeros(digits | LAST_DIGIT) >>> 3;
        Words.putLong(text, at, (digits | ZEROS) >>> (leadingZeros * Byte.SIZE));
        return at + Long.BYTES - leadingZeros;
    }

    private static int putLong(byte[] text, int at, long value) {
        // Halving both sides makes a signed division right for unsigned values.
        long upper = (value >>> 1) / (TEN_TO_8 / 2);
        int next = upper < TEN_TO_8
                ? putShort(text, at, upper)
                : putEight(text, putShort(text, at, upper / TEN_TO_8), upper % TEN_TO_8);
        return putEight(text, next, value - upper * TEN_TO_8);
    }

    /// Prints a value below 10^8 with its leading zeros.
    static int putEight(byte[] text, int at, long value) {
        Words.putLong(text, at, spread(value) | ZEROS);
        return at + Long.BYTES;
    }

    /// Prints a value below 10^`width` as exactly that many digits. `width` is at least 1.
    static int putPadded(byte[] text, int at, long value, int width) {
        if (width > Long.BYTES) {
            return putEight(text, putPadded(text, at, value / TEN_TO_8, width - Long.BYTES), value % TEN_TO_8);
        }
        Words.putLong(text, at, (spread(value) | ZEROS) >>> ((Long.BYTES - width) * Byte.SIZE));
        return at + width;
    }
}
