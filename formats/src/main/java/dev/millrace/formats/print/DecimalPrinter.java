package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.PowersOfTen;

/// Prints decimals in plain notation.
final class DecimalPrinter extends ValuePrinter {
    private static final int WIDE_DIGITS = 40;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final int scale;
    private final boolean keepsZeros;
    private final byte[] wideDigits = new byte[WIDE_DIGITS];

    /// @param keepsZeros whether a fraction keeps its trailing zeros
    DecimalPrinter(DataType.Decimal type, boolean keepsZeros) {
        super("-0.".length() + DataType.Decimal.MAX_PRECISION, DIGITS + "-.");
        this.scale = type.scale();
        this.keepsZeros = keepsZeros;
    }

    @Override
    public void print(Column column, Cells cells) {
        if (column instanceof Int128Column wide) {
            printWide(wide.highs(), wide.lows(), cells);
        } else {
            printNarrow(((LongColumn) column).values(), cells);
        }
    }

    private void printNarrow(long[] values, Cells cells) {
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, trim(text, putNarrow(text, cells.start(row), values[row])));
        }
    }

    private void printWide(long[] highs, long[] lows, Cells cells) {
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int at = cells.start(row);
            boolean narrow = highs[row] == lows[row] >> 63 && scale <= DataType.Decimal.MAX_LONG_PRECISION;
            int end = narrow ? putNarrow(text, at, lows[row]) : putWide(text, at, highs[row], lows[row]);
            cells.finish(row, trim(text, end));
        }
    }

    private int putNarrow(byte[] text, int at, long unscaled) {
        if (scale == 0) {
            return Digits.putSigned(text, at, unscaled);
        }
        long unit = PowersOfTen.of(scale);
        long whole = unscaled / unit;
        int point = Digits.putUnsigned(text, Digits.putSign(text, at, unscaled), Math.abs(whole));
        text[point] = '.';
        return Digits.putPadded(text, point + 1, Math.abs(unscaled - whole * unit), scale);
    }

    private int putWide(byte[] text, int at, long high, long low) {
        if (high < 0) {
            spellMagnitude(low == 0 ? -high : ~high, -low);
        } else {
            spellMagnitude(high, low);
        }
        int wholeEnd = WIDE_DIGITS - scale;
        int first = 0;
        while (first < wholeEnd - 1 && wideDigits[first] == '0') {
            first++;
        }
        int start = Digits.putSign(text, at, high);
        int point = start + wholeEnd - first;
        System.arraycopy(wideDigits, first, text, start, wholeEnd - first);
        text[point] = '.';
        System.arraycopy(wideDigits, wholeEnd, text, point + 1, scale);
        return scale == 0 ? point : point + 1 + scale;
    }

    /// Fills `wideDigits` from the right, by long division by 10^8 in steps small enough for 64 bits.
    private void spellMagnitude(long high, long low) {
        long top = high;
        long middle = low >>> 32;
        long bottom = low & LOW_HALF;
        for (int at = WIDE_DIGITS - Long.BYTES; at >= 0; at -= Long.BYTES) {
            middle |= (top % Digits.TEN_TO_8) << 32;
            bottom |= (middle % Digits.TEN_TO_8) << 32;
            Digits.putEight(wideDigits, at, bottom % Digits.TEN_TO_8);
            top /= Digits.TEN_TO_8;
            middle /= Digits.TEN_TO_8;
            bottom /= Digits.TEN_TO_8;
        }
    }

    private int trim(byte[] text, int end) {
        if (keepsZeros || scale == 0) {
            return end;
        }
        int last = end - 1;
        while (text[last] == '0') {
            last--;
        }
        return text[last] == '.' ? last : last + 1;
    }
}
