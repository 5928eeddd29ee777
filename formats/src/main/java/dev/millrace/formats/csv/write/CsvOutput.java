package dev.millrace.formats.csv.write;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.print.ValueStyle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Delimited text as an output format.
///
/// @param delimiter one character
/// @param quote one character; used only by the policies that quote
/// @param escape one character. In quotes it goes before each quote and before itself, so the quote itself gives
///     RFC 4180. Also used by [Quoting#NONE].
/// @param nullText written as it is, never in quotes
/// @param newline ends every record
/// @param newlineInField replaces each CR, LF and CRLF in a value; null keeps them
public record CsvOutput(
        String delimiter,
        Quoting quoting,
        String quote,
        String escape,
        String nullText,
        String newline,
        @Nullable String newlineInField,
        Header header,
        ValueStyle values)
        implements OutputFormat {
    /// How a value is kept apart from its neighbours and from null.
    public enum Quoting {
        /// Quotes a value that holds the delimiter, the quote or a line break, that spells null, or that starts with a
        /// byte-order mark.
        MINIMAL,
        /// As `MINIMAL`, and also what other readers would change: outer spaces or tabs, `\N` and the empty string.
        PORTABLE,
        /// Quotes every value except numbers and booleans.
        TEXT,
        /// Quotes every value.
        ALL,
        /// Never quotes. The escape goes before the delimiter, line breaks and itself. A value that spells null in a
        /// column that can be null is an error.
        NONE,
        /// Never quotes. Writes `\t`, `\n`, `\\` and the like, as in ClickHouse's TSV.
        BACKSLASH_SEQUENCES,
        /// Neither quotes nor escapes. This is for people to look at, and cannot be read back.
        VERBATIM;

        boolean quotes() {
            return this == MINIMAL || this == PORTABLE || this == TEXT || this == ALL;
        }
    }

    /// The records that start each file. They are written like string values.
    public enum Header {
        NONE,
        NAMES,
        NAMES_AND_TYPES
    }

    public CsvOutput {
        check(isOneCharacter(delimiter), "the delimiter must be one character");
        check(isOneCharacter(quote), "the quote must be one character");
        check(isOneCharacter(escape), "the escape must be one character");
        check(List.of("\n", "\r", "\r\n").contains(newline), "a record must end in LF, CR or CRLF");
        check(
                (delimiter + quote + escape + nullText).chars().noneMatch(c -> c == '\r' || c == '\n'),
                "the delimiter, quote, escape and null text cannot hold a line break");
        check(!nullText.contains(delimiter), "the null text cannot hold the delimiter");
        check(!quoting.quotes() || !delimiter.equals(quote), "the delimiter and the quote must differ");
        check(!delimiter.equals(escape), "the delimiter and the escape must differ");
        check(
                quoting != Quoting.BACKSLASH_SEQUENCES
                        || !(delimiter.equals("\\") || Character.isLetterOrDigit(delimiter.codePointAt(0))),
                "with backslash sequences the delimiter cannot be a backslash, a letter or a digit");
    }

    /// Values joined by commas for display, with null as nothing.
    public static CsvOutput display(Header header, ValueStyle values) {
        return new CsvOutput(",", Quoting.VERBATIM, "\"", "\"", "", "\n", null, header, values);
    }

    @Override
    public Formatter newFormatter(Schema schema) {
        return new CsvFormatter(this, schema);
    }

    private static boolean isOneCharacter(String text) {
        return text.codePoints().count() == 1;
    }

    private static void check(boolean holds, String rule) {
        if (!holds) {
            throw new UsageException(rule);
        }
    }
}
