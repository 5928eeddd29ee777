package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.Messages;
import dev.millrace.core.type.Field;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.parse.DefaultValues;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.BadValue;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Works out which setting would accept a faulty record, and names it as the user would spell it.
final class Hints {
    private static final List<String> COMMON_DELIMITERS = List.of(",", ";", "\t", "|");
    private static final Set<String> COMMON_NULLS = Set.of("null", "na", "n/a", "#n/a", "none", "nan", "\\n", "-");

    private final CsvInput input;

    Hints(CsvInput input) {
        this.input = input;
    }

    /// Fills the option's name into `template`, or gives nothing if the user has no such option.
    @Nullable
    String advise(CsvInput.Option option, String template) {
        String name = input.optionNames().get(option);
        return name == null ? null : template.replace("{}", name);
    }

    static @Nullable String join(@Nullable String first, @Nullable String second) {
        return first == null ? second : second == null ? first : first + "; " + second;
    }

    /// @param lenient the option that would give the column's default
    BadValue notNullable(Field field, CsvInput.Option lenient) {
        return new BadValue(
                "is empty or null, which " + field.type() + " cannot be",
                join(
                        advise(CsvInput.Option.SCHEMA, "declare it as Nullable(" + field.type() + ") in {}"),
                        DefaultValues.existFor(field)
                                ? advise(lenient, "to read zero or the empty string, set {}")
                                : null));
    }

    /// @param line that of the record
    @Nullable
    String forValue(byte[] data, int start, int end, BadValue reason, long line) {
        String text = new String(data, start, end - start, UTF_8);
        String encoding = forEncoding(data, start, end);
        if (encoding != null) {
            return encoding;
        }
        if (text.startsWith("\"") && input.dialect().quote().isEmpty()) {
            return forQuotes();
        }
        if (text.equals(input.nulls().text())) {
            return reason.remedy() == null ? "in quotes it is text, not null" : reason.remedy();
        }
        if (COMMON_NULLS.contains(text.toLowerCase(Locale.ROOT))) {
            return join(reason.remedy(), advise(CsvInput.Option.NULL_TEXT, "if it means null, say so with {}"));
        }
        if (line == input.layout().skipLines() + 1 && text.codePoints().limit(1).anyMatch(Character::isLetter)) {
            String header = advise(CsvInput.Option.HEADER, "if this line is a header, use {}");
            return join(reason.remedy(), header == null ? forTitle() : header);
        }
        return reason.remedy();
    }

    /// @param start and `end` bound the raw record
    @Nullable
    String forFieldCount(byte[] data, int start, int end, int found, int expected, boolean atTop) {
        String encoding = forEncoding(data, start, end);
        if (encoding != null) {
            return encoding;
        }
        String delimiter =
                forOtherDelimiter(new String(data, start, end - start, UTF_8), Math.max(expected, found + 1));
        if (delimiter != null) {
            return delimiter;
        }
        if (input.dialect().quote().isEmpty() && new String(data, start, end - start, UTF_8).contains("\"")) {
            return forQuotes();
        }
        if (found > expected && expected == 1 && atTop) {
            return join(
                    advise(CsvInput.Option.SKIP_LINES, "if the line above is a title, skip it with {}"),
                    advise(
                            CsvInput.Option.DELIMITER,
                            "if there is only one column, set {} to a text that no value holds"));
        }
        if (found > expected) {
            return join(
                    input.dialect().quote().isEmpty() ? null : "a value that holds the delimiter must be in quotes",
                    advise(CsvInput.Option.EXTRA_COLUMNS, "to drop extra fields, set {}"));
        }
        return join(
                atTop ? forTitle() : null,
                advise(CsvInput.Option.OPTIONAL_COLUMNS, "to read missing fields as null, set {}"));
    }

    /// @param start and `end` bound the raw field, as far as it was read
    @Nullable
    String forQuoting(byte[] data, int start, int end) {
        String field = new String(data, start, end - start, UTF_8);
        CsvDialect dialect = input.dialect();
        if (!dialect.escape().isEmpty() && field.contains(dialect.escape() + dialect.quote())) {
            return advise(
                    CsvInput.Option.ESCAPE,
                    "if " + dialect.escape() + " is no escape in this file, set {} to the quote");
        }
        if (dialect.escape().isEmpty() && field.contains("\\" + dialect.quote())) {
            return advise(CsvInput.Option.ESCAPE, "if a backslash escapes quotes in this file, set {} to it");
        }
        String delimiter = field.length() > 2 ? forOtherDelimiter(field.substring(field.length() - 1), 2) : null;
        if (delimiter != null) {
            return delimiter;
        }
        String stray = advise(CsvInput.Option.STRAY_QUOTES, "to accept stray quotes, set {}");
        return join(
                "close the quote, and double any quote inside the value",
                stray == null ? advise(CsvInput.Option.QUOTE, "if quotes are only data here, set {} to ''") : stray);
    }

    /// Suggests a delimiter that would cut the text into at least that many fields.
    @Nullable
    String forOtherDelimiter(String text, int fields) {
        return COMMON_DELIMITERS.stream()
                .filter(other -> !other.equals(delimiter())
                        && text.length() - text.replace(other, "").length() + 1 >= fields)
                .findFirst()
                .map(other -> advise(
                        CsvInput.Option.DELIMITER,
                        "if fields are separated by " + Messages.quote(other) + ", say so with {}"))
                .orElse(null);
    }

    private @Nullable String forQuotes() {
        return advise(CsvInput.Option.QUOTE, "if fields are in quotes, set {} to '\"'");
    }

    String delimiter() {
        return input.dialect().delimiter();
    }

    @Nullable
    String forTitle() {
        return advise(CsvInput.Option.SKIP_LINES, "if this line is a title, skip it with {}");
    }

    @Nullable
    String forEncoding(byte[] data, int start, int end) {
        if (end - start >= 2 && data[start] == 0x1F && data[start + 1] == (byte) 0x8B) {
            return "this looks like gzip, which was not asked for";
        }
        if (end - start >= 2 && (data[start] & data[start + 1] & 0xFE) == 0xFE && data[start] != data[start + 1]) {
            return advise(CsvInput.Option.CHARSET, "the file starts with the mark of UTF-16, so name that with {}");
        }
        boolean wide = end - start >= 2 && (data[start] == 0 || data[start + 1] == 0);
        return wide || !Utf8.isValid(data, start, end)
                ? advise(CsvInput.Option.CHARSET, "if the file is not in UTF-8, name its encoding with {}")
                : null;
    }
}
