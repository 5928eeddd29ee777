package dev.millrace.formats.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.formats.parse.NumberText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Tells which type would hold the text of a number unchanged.
final class Numerals {
    /// No numeric type keeps a longer text, and this spares it the slow arithmetic.
    private static final int MAX_LENGTH = 400;

    private static final Pattern NUMBER = Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,3})?");
    private static final Set<String> FLOAT_WORDS = Set.of("nan", "inf", "-inf");

    private Numerals() {}

    /// @param exponents whether `1e3` is a number, and not a code
    static Kind kind(byte[] data, int start, int end, boolean exponents) {
        Kind usual = usualKind(data, start, end);
        if (usual != null || end - start > MAX_LENGTH) {
            return usual == null ? Kind.TEXT : usual;
        }
        String text = new String(data, start, end - start, ISO_8859_1);
        Matcher number = NUMBER.matcher(text);
        if (!number.matches() || (number.group(2) != null && !exponents)) {
            return FLOAT_WORDS.contains(text) ? Kind.FLOAT : Kind.TEXT;
        }
        if (NumberText.hasPrefix(data, start, end)) {
            return Kind.FRAGILE_NUMBER;
        }
        if (number.group(2) == null && !text.contains(".")) {
            return integerKind(new BigInteger(text));
        }
        double nearest = Double.parseDouble(text);
        return Double.isFinite(nearest)
                        && (nearest != 0 || new BigDecimal(text).signum() == 0)
                        && NumberText.survives(data, start, end, nearest)
                ? Kind.FLOAT
                : Kind.LONG_DECIMAL;
    }

    /// Settles short numbers without making an object, since a sample has very many of them.
    static @Nullable Kind usualKind(byte[] data, int start, int end) {
        int first = start + (data[start] == '-' ? 1 : 0);
        if (first == end
                || end - first > NumberText.SAFE_DIGITS
                || (data[first] == '0' && first + 1 < end && data[first + 1] != '.')) {
            return null;
        }
        int points = 0;
        for (int at = first; at < end; at++) {
            if (data[at] == '.' && at > first && points == 0) {
                points++;
            } else if (data[at] < '0' || data[at] > '9') {
                return null;
            }
        }
        return points == 0 ? Kind.SMALL_INTEGER : Kind.FLOAT;
    }

    private static Kind integerKind(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            return value.bitLength() <= Double.PRECISION ? Kind.SMALL_INTEGER : Kind.INT64;
        }
        return value.signum() > 0 && value.bitLength() == Long.SIZE ? Kind.UINT64 : Kind.FRAGILE_NUMBER;
    }
}
