package dev.millrace.formats.csv;

import dev.millrace.core.error.UsageException;
import java.io.Serializable;

/// How delimited text is cut into records and fields. Start from [#RFC_4180] or [#TAB_SEPARATED].
///
/// @param delimiter one or more characters
/// @param quote one character, or empty for none; it is special only at the start of a field, and doubled inside
/// @param escape one character, or empty for none; inside quotes it makes a quote or itself literal
/// @param backslashSequences whether `\t`, `\n` and the like are decoded in every field, as in ClickHouse's TSV
/// @param comment a line that starts with this is skipped; empty for none
/// @param trim whether spaces around bare fields and before an opening quote are dropped
/// @param strayQuotes whether a quote ends a field only before a delimiter or line end, so that `"a"b"` is `a"b`
/// @param maxQuotedChars the longest value in quotes
public record CsvDialect(
        String delimiter,
        String quote,
        String escape,
        boolean backslashSequences,
        LineEnd lineEnd,
        String comment,
        boolean trim,
        boolean strayQuotes,
        int maxQuotedChars)
        implements Serializable {

    public static final CsvDialect RFC_4180 =
            new CsvDialect(",", "\"", "", false, LineEnd.ANY, "", false, false, Integer.MAX_VALUE);
    public static final CsvDialect TAB_SEPARATED =
            new CsvDialect("\t", "", "", true, LineEnd.ANY, "", false, false, Integer.MAX_VALUE);

    /// What ends a record. `LF` and `CR` do not match within a CRLF. Other line breaks are data.
    public enum LineEnd {
        ANY,
        LF,
        CR,
        CRLF
    }

    public CsvDialect {
        escape = escape.equals(quote) || quote.isEmpty() ? "" : escape;
        check(!delimiter.isEmpty(), "the delimiter cannot be empty");
        check(quote.codePoints().count() <= 1, "the quote must be one character");
        check(escape.codePoints().count() <= 1, "the escape must be one character");
        check(quote.isEmpty() || !delimiter.contains(quote), "the delimiter and the quote must differ");
        check(escape.isEmpty() || !delimiter.contains(escape), "the delimiter and the escape must differ");
        check(
                (delimiter + quote + escape + comment).chars().noneMatch(c -> c == '\r' || c == '\n'),
                "the delimiter, quote, escape and comment marker cannot hold a line break");
        check(!backslashSequences || quote.isEmpty(), "a dialect with backslash sequences has no quote");
        check(!backslashSequences || !delimiter.contains("\\"), "the delimiter cannot hold a backslash");
        check(!(trim && strayQuotes), "stray quotes cannot be accepted while spaces are trimmed");
        check(maxQuotedChars > 0, "the limit on quoted values must be positive");
    }

    /// This dialect with other special characters. A quote turns backslash sequences off.
    public CsvDialect with(String newDelimiter, String newQuote, String newEscape) {
        boolean sequences = backslashSequences && newQuote.isEmpty();
        return new CsvDialect(
                newDelimiter, newQuote, newEscape, sequences, lineEnd, comment, trim, strayQuotes, maxQuotedChars);
    }

    /// This dialect with quoted values of any length.
    public CsvDialect withoutQuotedLimit() {
        return new CsvDialect(
                delimiter, quote, escape, backslashSequences, lineEnd, comment, trim, strayQuotes, Integer.MAX_VALUE);
    }

    /// This dialect, with the spaces around fields dropped.
    public CsvDialect trimming() {
        return new CsvDialect(
                delimiter, quote, escape, backslashSequences, lineEnd, comment, true, false, maxQuotedChars);
    }

    private static void check(boolean holds, String rule) {
        if (!holds) {
            throw new UsageException(rule);
        }
    }
}
