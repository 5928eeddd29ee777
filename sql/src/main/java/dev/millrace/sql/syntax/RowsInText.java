package dev.millrace.sql.syntax;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The rows that follow `INSERT ... FORMAT name`. They are not SQL, so only whole lines tell where they end.
///
/// @param end the offset at which SQL goes on
record RowsInText(String rows, int end) {
    /// They start after the format's name and, if that ends its line, on the next one.
    private static final Pattern BEFORE = Pattern.compile("[ \\t]*+(\\r?\\n)?");

    private static final Pattern NONE = Pattern.compile("\\s*+(;|\\z|(?i:SETTINGS)\\s)");

    /// A `;` on a line of its own, an empty line before another statement, or the end of the text.
    private static final Pattern AFTER = Pattern.compile("(?<=\\n)(?:[\\r\\n]*+ *+(?<semicolon>;)(?=[ \\r]*+(\\n|\\z))"
            + "|\\r?\\n\\s*+(?=;|--|(?i:" + String.join("|", StatementParser.KEYWORDS) + ")\\s)"
            + "|[\\r\\n]*+ *+\\z)|\\z");

    /// No string of JSON spans lines, so this `;` is outside of them.
    private static final Pattern AFTER_JSON = Pattern.compile(";[ \\t\\r]*+(?=\\n|\\z)");

    /// @param from the offset after the format's name
    static Optional<RowsInText> find(String text, int from, String format, Position at) {
        Matcher before = BEFORE.matcher(text).region(from, text.length());
        Matcher after = AFTER.matcher(text);
        if (NONE.matcher(text).region(from, text.length()).lookingAt()
                || !before.lookingAt()
                || !after.find(before.end())) {
            return Optional.empty();
        }
        Matcher early = AFTER_JSON.matcher(text).region(before.end(), after.start());
        if (format.matches("(?i).*JSON.*") && early.find()) {
            return Optional.of(new RowsInText(text.substring(before.end(), early.start()), early.end()));
        }
        String rows = text.substring(before.end(), after.start());
        if (after.group("semicolon") == null && rows.stripTrailing().endsWith(";")) {
            throw at.error("the last row ends in ';', which may or may not be data; end the rows with a ';' on a line "
                    + "of its own");
        }
        return Optional.of(new RowsInText(rows, after.end()));
    }
}
