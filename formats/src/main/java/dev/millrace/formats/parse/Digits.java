package dev.millrace.formats.parse;

import dev.millrace.core.bytes.Words;

/// Reads up to eight decimal digits at once, as the bytes of one word.
final class Digits {
    static final int MAX_DIGITS = 18;
    static final long ZEROS = '0' * Words.EACH_BYTE;

    /// Adding this to a byte sets its high bit if it is above 9.
    private static final long ABOVE_NINE = 0x76 * Words.EACH_BYTE;

    private Digits() {}

    /// Loads 1 to 8 characters as digit values, shifted so that the missing ones become leading zeros.
    static long load(byte[] data, int start, int length) {
        return (Words.getLong(data, start) ^ ZEROS) << (-length * Byte.SIZE);
    }

    /// The same for 0 to 8. Java takes a shift by 64 for none, so this shifts twice by half.
    private static long loadAny(byte[] data, int start, int length) {
        int half = (Long.BYTES - length) * Byte.SIZE / 2;
        return (Words.getLong(data, start) ^ ZEROS) << half << half;
    }

    /// One if the byte is a minus sign, else zero, without a branch.
    static int minusAt(byte[] data, int position) {
        return (((data[position] & 0xFF) ^ '-') - 1) >>> 31;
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
        if (length < 0 || length > MAX_DIGITS) {
            return -1;
        }
        if (length <= Long.BYTES) {
            long digits = loadAny(data, start, length);
            return faults(digits) == 0 ? value(digits) : -1;
        }
        // Always three words, since the lengths of long numbers vary too much for a branch.
        int highLength = Math.max(0, length - 2 * Long.BYTES);
        long high = loadAny(data, start, highLength);
        long middle = load(data, start + highLength, length - highLength - Long.BYTES);
        long low = load(data, end - Long.BYTES, Long.BYTES);
        long value = (value(high) * 100_000_000 + value(middle)) * 100_000_000 + value(low);
        return (faults(high) | faults(middle) | faults(low)) == 0 ? value : -1;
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
}
