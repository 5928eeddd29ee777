package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How the values of one column are written, where the text alone would leave that open.
///
/// @param nullWords whether `NULL`, `NA` and the like are null
public record Notation(Numbers numbers, DateOrder dates, boolean nullWords) implements Serializable {
    public static final Notation STANDARD = new Notation(Numbers.PLAIN, DateOrder.YEAR_FIRST, false);

    private static final List<String> NULL_WORDS =
            List.of("\\N", "NULL", "null", "Null", "NA", "N/A", "n/a", "#N/A", "None");
    private static final int LONGEST_NULL_WORD = 4;

    /// The marks within a number.
    public enum Numbers {
        /// `1234.5`
        PLAIN,
        /// `1,234.5` too.
        GROUPED,
        /// `1234,5`, `1.234,5` or `1 234,5`
        DECIMAL_COMMA
    }

    /// How to read a date that ends in its year. One that starts with it, or names its month, is read in any order.
    public enum DateOrder {
        /// It is refused.
        YEAR_FIRST,
        DAY_FIRST,
        MONTH_FIRST
    }

    /// The usual word for a missing value that the span spells, if any.
    public static @Nullable String nullWord(byte[] data, int start, int end) {
        if (end - start < 2 || end - start > LONGEST_NULL_WORD || data[end - 1] <= '9') {
            return null;
        }
        String text = new String(data, start, end - start, ISO_8859_1);
        return NULL_WORDS.contains(text) ? text : null;
    }
}
