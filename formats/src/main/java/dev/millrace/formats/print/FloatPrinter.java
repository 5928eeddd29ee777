package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.PowersOfTen;
import dev.millrace.formats.value.ShortestDecimal;

/// Prints floats with the fewest digits that read back as the same value.
final class FloatPrinter extends ValuePrinter {
    private static final int MAX_DIGITS = 17;
    private static final int MAX_LENGTH = "-0.00000".length() + MAX_DIGITS;
    private static final long ZERO_POINT_ZEROS = Words.getLong("0.000000".getBytes(US_ASCII), 0);

    /// Where the point goes, and what the special values are called.
    ///
    /// @param minPlain the lowest power of ten that is written without an exponent, -6 or more
    /// @param maxPlain the highest such power, 20 or less
    /// @param alwaysPoint whether a whole number ends in `.0`
    record Notation(int minPlain, int maxPlain, boolean alwaysPoint, char exponentMark, String nan, String infinity) {
        static final Notation STANDARD = new Notation(-6, 20, false, 'e', "nan", "inf");
        static final Notation JAVA = new Notation(-3, 6, true, 'E', "NaN", "Infinity");
    }

    private final boolean single;
    private final Notation notation;
    private final Literal zero;
    private final Literal nan;
    private final Literal infinity;
    private final Literal negativeInfinity;
    private final ShortestDecimal shortest = new ShortestDecimal();

    FloatPrinter(DataType.Floating type, Notation notation, ValuePrinters.NonFinite nonFinite) {
        super(MAX_LENGTH, DIGITS + "-." + notation.exponentMark + notation.nan + notation.infinity);
        this.single = type.bits() == Float.SIZE;
        this.notation = notation;
        this.zero = new Literal(notation.alwaysPoint ? "0.0" : "0");
        String quote = nonFinite == ValuePrinters.NonFinite.BARE ? "" : "\"";
        Notation words = nonFinite == ValuePrinters.NonFinite.QUOTED_IN_FULL ? Notation.JAVA : notation;
        this.nan = new Literal(quote + words.nan + quote);
        this.infinity = new Literal(quote + words.infinity + quote);
        this.negativeInfinity = new Literal(quote + "-" + words.infinity + quote);
    }

    @Override
    public void print(Column column, Cells cells) {
        double[] values = ((DoubleColumn) column).values();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, put(text, cells.start(row), values[row]));
        }
    }

    private int put(byte[] text, int at, double value) {
        if (!Double.isFinite(value)) {
            return (Double.isNaN(value) ? nan : value > 0 ? infinity : negativeInfinity).put(text, at);
        }
        int start = Digits.putSign(text, at, Double.doubleToRawLongBits(value));
        if (value == 0) {
            return zero.put(text, start);
        }
        if (single) {
            shortest.ofFloat((float) value);
        } else {
            shortest.ofDouble(value);
        }
        int count = Digits.count(shortest.digits());
        long digits = shortest.digits() * PowersOfTen.of(MAX_DIGITS - count);
        return putMagnitude(text, start, digits, shortest.exponent() + count - 1);
    }

    /// @param digits exactly 17 of them
    /// @param power the power of ten of the first digit
    private int putMagnitude(byte[] text, int at, long digits, int power) {
        if (power < notation.minPlain || power > notation.maxPlain) {
            int end = putWithPoint(text, at, digits, 1);
            text[end] = (byte) notation.exponentMark;
            return Digits.putSigned(text, end + 1, power);
        }
        if (power < 0) {
            Words.putLong(text, at, ZERO_POINT_ZEROS);
            return putSignificant(text, at + 1 - power, digits);
        }
        return putWithPoint(text, at, digits, power + 1);
    }

    private int putWithPoint(byte[] text, int at, long digits, int wholeDigits) {
        Words.putLong(text, at + MAX_DIGITS, Digits.ZEROS);
        int end = putSignificant(text, at, digits);
        int point = at + wholeDigits;
        if (end <= point && !notation.alwaysPoint) {
            return point;
        }
        // The fraction, of 16 digits at most, moves up to make room.
        long first = Words.getLong(text, point);
        long second = Words.getLong(text, point + Long.BYTES);
        text[point] = '.';
        Words.putLong(text, point + 1, first);
        Words.putLong(text, point + 1 + Long.BYTES, second);
        return Math.max(end, point + 1) + 1;
    }

    /// Writes all 17 digits, and returns the end of the last that is not zero.
    private static int putSignificant(byte[] text, int at, long digits) {
        long upper = digits / Digits.TEN_TO_8;
        long first = digits / Digits.TEN_TO_16;
        long middle = Digits.spread(upper - first * Digits.TEN_TO_8);
        long last = Digits.spread(digits - upper * Digits.TEN_TO_8);
        text[at] = (byte) ('0' + first);
        Words.putLong(text, at + 1, middle | Digits.ZEROS);
        Words.putLong(text, at + 1 + Long.BYTES, last | Digits.ZEROS);
        int zeroBits = Long.numberOfLeadingZeros(last) + (last == 0 ? Long.numberOfLeadingZeros(middle) : 0);
        return at + MAX_DIGITS - (zeroBits >>> 3);
    }
}
