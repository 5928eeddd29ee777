package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.bytes.Words;

/// Prints UUIDs as groups of 8, 4, 4, 4 and 12 hexadecimal digits in lower case.
final class UuidPrinter extends ValuePrinter {
    private static final int LENGTH = 36;

    UuidPrinter() {
        super(LENGTH, DIGITS + "abcdef-");
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] highs = ((Int128Column) column).highs();
        long[] lows = ((Int128Column) column).lows();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, put(text, cells.start(row), highs[row], lows[row]));
        }
    }

    private static int put(byte[] text, int at, long high, long low) {
        Words.putLong(text, at, hex((int) (high >>> 32)));
        int next = putTwoGroups(text, at + Long.BYTES, hex((int) high));
        next = putTwoGroups(text, next, hex((int) (low >>> 32)));
        Words.putLong(text, next, hex((int) low));
        return at + LENGTH;
    }

    /// Writes `-xxxx-xxxx`.
    private static int putTwoGroups(byte[] text, int at, long digits) {
        text[at] = '-';
        Words.putInt(text, at + 1, (int) digits);
        text[at + 5] = '-';
        Words.putInt(text, at + 6, (int) (digits >>> 32));
        return at + 10;
    }

    private static long hex(int value) {
        long nibbles = Integer.toUnsignedLong(value);
        nibbles = (nibbles | (nibbles << 16)) & 0x0000FFFF0000FFFFL;
        nibbles = (nibbles | (nibbles << 8)) & 0x00FF00FF00FF00FFL;
        nibbles = (nibbles | (nibbles << 4)) & 0x0F0F0F0F0F0F0F0FL;
        // Adding 6 carries out of exactly those nibbles that become letters.
        long letters = ((nibbles + 6 * Words.EACH_BYTE) >>> 4) & Words.EACH_BYTE;
        return Long.reverseBytes(nibbles + Digits.ZEROS + letters * ('a' - '0' - 10));
    }
}
