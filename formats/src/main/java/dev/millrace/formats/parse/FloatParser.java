package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.PowersOfTen;
import java.util.Locale;

/// Reads floating-point numbers to the nearest value. One that would become infinite or zero is refused.
final class FloatParser extends ValueParser {
    /// Nineteen digits fit an unsigned long.
    private static final int MAX_PLAIN_DIGITS = 19;

    /// Far outside what [NearestDouble] takes.
    private static final int NO_EXPONENT = 1 << 20;

    private static final long HALF_A_FLOAT_STEP = 1L << (Double.PRECISION - Float.PRECISION - 1);

    private final DataType.Floating type;
    private final DoubleColumn column;

    FloatParser(DataType.Floating type, DoubleColumn column) {
        this.type = type;
        this.column = column;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        double value = plain(data, start, end);
        if (type.bits() == Float.SIZE) {
            value = narrowed(value);
        }
        if (Double.isNaN(value)) {
            // Java's own syntax would also take a type suffix, reading "12d" as 12.
            boolean numeric = end > start && (data[end - 1] == '.' || (data[end - 1] >= '0' && data[end - 1] <= '9'));
            value = numeric ? number(data, start, end) : word(data, start, end);
        }
        column.values()[row] = value;
    }

    /// Reads `-12.5` or `1.25e-7` with up to 19 digits. Returns NaN for whatever needs more care.
    private static double plain(byte[] data, int start, int end) {
        int minus = Digits.minusAt(data, start);
        int first = start + minus;
        int point = Digits.skip(data, first, end);
        int fractionStart = point < end && data[point] == '.' ? point + 1 : point;
        int fractionEnd = end;
        int exponent = 0;
        long fraction = Digits.parse(data, fractionStart, end);
        if (fraction < 0) {
            fractionEnd = Digits.skip(data, fractionStart, end);
            fraction = Digits.parse(data, fractionStart, fractionEnd);
            exponent = exponent(data, fractionEnd, end);
        }
        int fractionDigits = fractionEnd - fractionStart;
        long whole = Digits.parse(data, first, point);
        if ((whole | fraction) < 0 || point <= first || point - first + fractionDigits > MAX_PLAIN_DIGITS) {
            return Double.NaN;
        }
        double size = NearestDouble.of(whole * PowersOfTen.of(fractionDigits) + fraction, exponent - fractionDigits);
        return Double.longBitsToDouble(Double.doubleToRawLongBits(size) | (long) minus << 63);
    }

    private static int exponent(byte[] data, int start, int end) {
        int first = Digits.skipSign(data, start + 1);
        boolean wellFormed = (data[start] == 'e' || data[start] == 'E') && first < end && end - first <= 3;
        int size = wellFormed ? (int) Digits.parse(data, first, end) : -1;
        return size < 0 ? NO_EXPONENT : data[start + 1] == '-' ? -size : size;
    }

    /// Rounding twice goes wrong only if the double lies exactly between two floats. Returns NaN there, and near the
    /// ends
    /// of the range.
    private static double narrowed(double value) {
        boolean halfway = (Double.doubleToRawLongBits(value) & (2 * HALF_A_FLOAT_STEP - 1)) == HALF_A_FLOAT_STEP;
        boolean inRange = value == 0 || (Math.abs(value) >= Float.MIN_NORMAL && Math.abs(value) <= Float.MAX_VALUE);
        return inRange && !halfway ? (float) value : Double.NaN;
    }

    private double number(byte[] data, int start, int end) {
        if (data[Digits.skipSign(data, start) + 1] == 'x' || data[Digits.skipSign(data, start) + 1] == 'X') {
            return word(data, start, end);
        }
        double value;
        try {
            value = type.bits() == Float.SIZE
                    ? JavaFloatParser.parseFloat(data, start, end - start)
                    : JavaDoubleParser.parseDouble(data, start, end - start);
        } catch (NumberFormatException _) {
            throw NumberHints.notANumber(data, start, end, "a number");
        }
        if (Double.isInfinite(value) || (value == 0 && !spellsZero(data, start, end))) {
            throw new BadValue(
                    "is out of range for " + type, type.bits() == Float.SIZE ? "declare it as Float64" : null);
        }
        return value;
    }

    private static boolean spellsZero(byte[] data, int start, int end) {
        for (int position = start; position < end && data[position] != 'e' && data[position] != 'E'; position++) {
            if (data[position] > '0') {
                return false;
            }
        }
        return true;
    }

    private static double word(byte[] data, int start, int end) {
        return switch (new String(data, start, end - start, UTF_8).toLowerCase(Locale.ROOT)) {
            case "nan", "+nan", "-nan" -> Double.NaN;
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> throw NumberHints.notANumber(data, start, end, "a number");
        };
    }
}
