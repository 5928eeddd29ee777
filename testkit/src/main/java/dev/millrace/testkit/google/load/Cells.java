package dev.millrace.testkit.google.load;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;

/// Turns the text of a cell into its canonical value, or throws [BadRecord].
final class Cells {
    private static final Pattern FLOAT = Pattern.compile("-?\\d++(?:\\.\\d++)?(?:[eE][+-]?\\d++)?");
    private static final Pattern DECIMAL = Pattern.compile("-?\\d++(?:\\.\\d++)?");
    private static final Pattern INTERVAL = Pattern.compile("-?\\d+-\\d+ -?\\d+ -?\\d+:\\d+:\\d+(?:\\.\\d{1,6})?");
    private static final Pattern WKT = Pattern.compile(
            "(?i)((MULTI)?(POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION)( EMPTY| ?\\([-+.,()\\w ]+\\))");
    private static final int NUMERIC_SCALE = 9;
    private static final int NUMERIC_INTEGER_DIGITS = 29;
    private static final int BIGNUMERIC_SCALE = 38;
    private static final int BIGNUMERIC_BITS = 255;

    private Cells() {}

    static Object parse(String text, Field field) {
        try {
            return switch (field.type()) {
                case STRING -> string(text, field);
                case INTEGER -> integer(text, field);
                case FLOAT -> floating(text, field);
                case NUMERIC, BIGNUMERIC -> decimal(new BigDecimal(matching(DECIMAL, text, field)), field);
                case BOOLEAN -> bool(text, field);
                case BYTES -> base64(text, field);
                case DATE -> Temporals.date(text);
                case TIME -> Temporals.time(text);
                case DATETIME -> Temporals.dateTime(text);
                case TIMESTAMP -> Temporals.timestamp(text);
                case JSON -> JsonValues.parse(text);
                case GEOGRAPHY -> matching(WKT, text, field);
                case INTERVAL -> matching(INTERVAL, text, field);
                case RANGE -> throw ApiException.violation("The stand-in does not read RANGE values.");
                case RECORD -> throw BadRecord.unparsable(text, field);
            };
        } catch (IllegalArgumentException | DateTimeException _) {
            throw BadRecord.unparsable(text, field);
        }
    }

    static boolean isDigits(String text, int from, int to) {
        for (int i = from; i < to; i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }

    private static String matching(Pattern pattern, String text, Field field) {
        if (!pattern.matcher(text).matches()) {
            throw BadRecord.unparsable(text, field);
        }
        return text;
    }

    private static String string(String text, Field field) {
        if (field.bounds().maxLength() > 0) {
            checkLength(text.codePointCount(0, text.length()), field);
        }
        return text;
    }

    private static void checkLength(int length, Field field) {
        long most = field.bounds().maxLength();
        if (most > 0 && length > most) {
            throw new BadRecord("Field " + field.name() + " has maximum length " + most + " but got " + length);
        }
    }

    private static Long integer(String text, Field field) {
        if (!isDigits(text, text.startsWith("-") ? 1 : 0, text.length())) {
            throw BadRecord.unparsable(text, field);
        }
        return Long.valueOf(text);
    }

    private static Double floating(String text, Field field) {
        if (text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity")) {
            return Double.valueOf(text);
        }
        double value = Double.parseDouble(matching(FLOAT, text, field));
        if (Double.isInfinite(value)) {
            throw BadRecord.unparsable(text, field);
        }
        return value;
    }

    private static Boolean bool(String text, Field field) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw BadRecord.unparsable(text, field);
        };
    }

    private static String base64(String text, Field field) {
        String canonical = bytes(Base64.getDecoder().decode(text), field);
        if (!canonical.equals(text)) {
            throw BadRecord.unparsable(text, field);
        }
        return canonical;
    }

    static String bytes(byte[] value, Field field) {
        checkLength(value.length, field);
        return Base64.getEncoder().encodeToString(value);
    }

    /// Digits beyond the type's scale fail. Only a column with a scale of its own rounds.
    static String decimal(BigDecimal given, Field field) {
        boolean big = field.type() == FieldType.BIGNUMERIC;
        if (given.scale() > (big ? BIGNUMERIC_SCALE : NUMERIC_SCALE)) {
            throw BadRecord.unparsable(given.toPlainString(), field);
        }
        Field.Bounds bounds = field.bounds();
        BigDecimal value = given;
        boolean fits;
        if (bounds.precision() > 0) {
            boolean even = field.resource().path("roundingMode").asText().equals("ROUND_HALF_EVEN");
            value = given.setScale(bounds.scale(), even ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP);
            fits = value.precision() <= bounds.precision();
        } else if (big) {
            fits = value.setScale(BIGNUMERIC_SCALE, RoundingMode.UNNECESSARY)
                            .unscaledValue()
                            .bitLength()
                    <= BIGNUMERIC_BITS;
        } else {
            fits = value.precision() - value.scale() <= NUMERIC_INTEGER_DIGITS;
        }
        if (!fits) {
            throw BadRecord.unparsable(given.toPlainString(), field);
        }
        return value.stripTrailingZeros().toPlainString();
    }
}
