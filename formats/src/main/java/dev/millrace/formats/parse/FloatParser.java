package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import java.util.Locale;

/// Reads floating-point numbers to the nearest value. One that would become infinite or zero is refused.
final class FloatParser extends ValueParser {
    private final DataType.Floating type;
    private final DoubleColumn column;

    FloatParser(DataType.Floating type, DoubleColumn column) {
        this.type = type;
        this.column = column;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        // Java's own syntax would also take a type suffix, reading "12d" as 12.
        boolean numeric = end > start && (data[end - 1] == '.' || (data[end - 1] >= '0' && data[end - 1] <= '9'));
        column.values()[row] = numeric ? number(data, start, end) : word(data, start, end);
    }

    private double number(byte[] data, int start, int end) {
        double value;
        try {
            value = type.bits() == Float.SIZE
                    ? JavaFloatParser.parseFloat(data, start, end - start)
                    : JavaDoubleParser.parseDouble(data, start, end - start);
        } catch (NumberFormatException _) {
            throw Digits.notANumber(data, start, end, "a number");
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
            default -> throw Digits.notANumber(data, start, end, "a number");
        };
    }
}
