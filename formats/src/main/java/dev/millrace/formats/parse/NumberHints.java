package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.formats.value.BadValue;
import java.util.regex.Pattern;

/// Says why a text is no number. Only a job with a bad one compiles the patterns, and only once.
final class NumberHints {
    private static final Pattern FRACTION =
            Pattern.compile("[-+]?\\d*+(\\.\\d++([eE][-+]?\\d++)?|(?<=\\d)[eE][-+]?\\d++)");
    private static final Pattern GROUPED =
            Pattern.compile("[-+]?\\d[\\d.]*+[, '_\u00A0\u202F][\\d,. '_\u00A0\u202F]*+");

    private NumberHints() {}

    static BadValue notAnInteger(byte[] data, int start, int end) {
        return FRACTION.matcher(new String(data, start, end - start, UTF_8)).matches()
                ? new BadValue("is not an integer", "declare a type with a fraction")
                : notANumber(data, start, end, "an integer");
    }

    /// @param kind with its article
    static BadValue notANumber(byte[] data, int start, int end, String kind) {
        boolean grouped =
                GROUPED.matcher(new String(data, start, end - start, UTF_8)).matches();
        return new BadValue(
                "is not " + kind, grouped ? "numbers take a decimal point and no thousands separator" : null);
    }
}
