package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.BadValue;
import java.util.stream.LongStream;

/// Reads up to eight decimal digits at once, as the bytes of one word.
final class Digits {
    static final long ZEROS = '0' * Words.EACH_BYTE;
    static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    /// Adding this to a byte sets its high bit if it is above 9.
    private static final long ABOVE_NINE = 0x76 * Words.EACH_BYTE;

    private Digits() {}

    /// Loads 1 to 8 characters as digit values, shifted so that the missing ones become leading zeros.
    static long load(byte[] data, int start, int length) {
        return (Words.getLong(data, start) ^ ZEROS) << (-length * Byte.SIZE);
    }

    /// Sets the high bit of the first byte that is no digit value, and maybe of later ones. Zero if all are digits.
    static long faults(long digits) {
        return ((digits + ABOVE_NINE) | digits) & Words.HIGH_BITS;
    }

    /// Leaves in each byte the two-digit number that starts there.
    static long pairs(long digits) {
        return digits * 10 + (digits >>> 8);
    }

    /// Folds eight digit values into their number. Each multiplication joins neighbours: pairs, fours, then all.
    static long value(long digits) {
        long twos = ((digits * (10 << 8 | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((twos * (100 << 16 | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (10_000L << 32 | 1)) >>> 32;
    }

    /// Returns the number that 0 to 18 digits spell, or -1 if there is anything else.
    static long parse(byte[] data, int start, int end) {
        int length = end - start;
        if (length <= 0 || length > 18) {
            return length == 0 ? 0 : -1;
        }
        int leading = ((length - 1) & 7) + 1;
        long digits = load(data, start, leading);
        long faults = faults(digits);
        long value = value(digits);
        for (int position = start + leading; position < end; position += Long.BYTES) {
            digits = load(data, position, Long.BYTES);
            faults |= faults(digits);
            value = value * 100_000_000 + value(digits);
        }
        return faults == 0 ? value : -1;
    }

    /// Returns the position of the first byte that is no digit, or `end`.
    static int skip(byte[] data, int start, int end) {
        for (int position = start; position < end; position += Long.BYTES) {
            long faults = faults(Words.getLong(data, position) ^ ZEROS);
            if (faults != 0) {
                return Math.min(end, position + Long.numberOfTrailingZeros(faults) / Byte.SIZE);
            }
        }
        return end;
    }

    /// Returns the position after a leading `+` or `-`.
    static int skipSign(byte[] data, int start) {
        return data[start] == '-' || data[start] == '+' ? start + 1 : start;
    }

    /// Says what is wrong with a text that is no number, naming the likely cause if it has one.
    static BadValue notANumber(byte[] data, int start, int end, String kind) {
        String text = new String(data, start, end - start, UTF_8);
        boolean grouped = text.matches("[-+]?\\d[\\d.]*+[, '_\u00A0\u202F][\\d,. '_\u00A0\u202F]*+");
        return new BadValue(
                "is not " + kind, grouped ? "numbers take a decimal point and no thousands separator" : null);
    }
}
