package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.formats.value.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Reads an exact number of any size, in any spelling.
public final class DecimalText {
    private static final int MAX_TEXT_BYTES = 1000;

    private DecimalText() {}

    /// Returns the number times 10^`scale`, or throws [BadValue] if it has too many digits on either side of the point.
    public static BigInteger unscaled(byte[] data, int start, int end, int precision, int scale) {
        BigDecimal value = parse(data, start, end);
        if (value.scale() > scale) {
            throw new BadValue(
                    "has more digits after the point than " + name(precision, scale) + " holds",
                    "declare a larger scale");
        }
        if (value.signum() != 0 && (long) value.precision() - value.scale() > precision - scale) {
            throw new BadValue("is out of range for " + name(precision, scale), "declare a larger precision");
        }
        return value.movePointRight(scale).toBigIntegerExact();
    }

    private static BigDecimal parse(byte[] data, int start, int end) {
        if (end - start > MAX_TEXT_BYTES) {
            throw new BadValue("is too long for a number", null);
        }
        try {
            return new BigDecimal(new String(data, start, end - start, ISO_8859_1)).stripTrailingZeros();
        } catch (NumberFormatException | ArithmeticException _) {
            throw NumberHints.notANumber(data, start, end, "a number");
        }
    }

    private static String name(int precision, int scale) {
        return "Decimal(" + precision + ", " + scale + ")";
    }
}
