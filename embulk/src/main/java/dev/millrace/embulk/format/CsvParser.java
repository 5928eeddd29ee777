package dev.millrace.embulk.format;

import dev.millrace.core.type.Schema;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.CsvDialect.LineEnd;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.read.CsvInput.Option;
import java.util.Map;

/// `parser: {type: csv}`.
final class CsvParser implements ParserPlugin {
    private static final int MAX_QUOTED_CHARS = 131_072;

    private enum InnerQuotes {
        ACCEPT_ONLY_RFC4180_ESCAPED,
        ACCEPT_STRAY_QUOTES_ASSUMING_NO_DELIMITERS_IN_FIELDS
    }

    private static final Map<Option, String> OPTION_NAMES = Map.ofEntries(
            Map.entry(Option.DELIMITER, "delimiter"),
            Map.entry(Option.QUOTE, "quote"),
            Map.entry(Option.ESCAPE, "escape"),
            Map.entry(Option.NULL_TEXT, "null_string"),
            Map.entry(Option.SKIP_LINES, "skip_header_lines"),
            Map.entry(Option.HEADER, "skip_header_lines: 1"),
            Map.entry(Option.CHARSET, "charset"),
            Map.entry(Option.TRIM, "trim_if_not_quoted: true"),
            Map.entry(
                    Option.STRAY_QUOTES,
                    "quotes_in_quoted_fields: " + InnerQuotes.ACCEPT_STRAY_QUOTES_ASSUMING_NO_DELIMITERS_IN_FIELDS),
            Map.entry(Option.MAX_QUOTED_CHARS, "max_quoted_size_limit"),
            Map.entry(Option.OPTIONAL_COLUMNS, "allow_optional_columns: true"),
            Map.entry(Option.EXTRA_COLUMNS, "allow_extra_columns: true"));

    @Override
    public Configured configure(Section options) {
        Columns columns = Columns.read(options);
        options.choice("newline", Newline.CRLF);
        noteDifferences(options, columns.schema());
        var layout = new CsvInput.Layout(
                headerLines(options),
                CsvInput.Header.NONE,
                options.flag("allow_optional_columns", false),
                options.flag("allow_extra_columns", false));
        var format = new CsvInput(
                columns.schema(), dialect(options), layout, nulls(options), columns.timestamps(), OPTION_NAMES);
        return new Configured(format, Charsets.forReading(options), columns.schema(), columns.ownPatterns());
    }

    @Override
    public boolean canSkipRows() {
        return true;
    }

    private static void noteDifferences(Section options, Schema schema) {
        options.differs(
                "newline", "replaces each line break within a value", "no effect: values keep their line breaks");
        options.differs(
                "type",
                "a NUL ends the line, and a byte-order mark joins the first field",
                "a NUL is kept, and a byte-order mark is dropped");
        if (schema.size() == 1) {
            options.differs("columns", "skips an empty line, even with one column", "reads it as a row");
        }
        if (options.flag("allow_extra_columns", false)) {
            options.differs(
                    "allow_extra_columns", "reads the later lines of an extra field as rows", "drops the whole field");
        }
    }

    private static CsvDialect dialect(Section options) {
        String delimiter = options.text("delimiter", ",");
        String quote = options.isNull("quote") ? "" : Characters.orDefault(options, "quote", "\"");
        boolean escapes =
                !options.isNull("escape") && !options.text("escape", "\\").isEmpty();
        String escape = escapes ? Characters.orDefault(options, "escape", "\\") : "";
        LineEnd lineEnd = options.find("line_delimiter_recognized")
                .map(value -> LineEnd.valueOf(value.choice(Newline.class).name()))
                .orElse(LineEnd.ANY);
        String comment = options.text("comment_line_marker", "");
        boolean trim = options.flag("trim_if_not_quoted", false);
        boolean strayQuotes = options.choice("quotes_in_quoted_fields", InnerQuotes.ACCEPT_ONLY_RFC4180_ESCAPED)
                == InnerQuotes.ACCEPT_STRAY_QUOTES_ASSUMING_NO_DELIMITERS_IN_FIELDS;
        int maxQuoted = (int) Math.min(Integer.MAX_VALUE, options.number("max_quoted_size_limit", MAX_QUOTED_CHARS, 1));
        if (delimiter.equals("\\t")) {
            options.require("delimiter").warn("is a backslash and a t; a tab is \"\\t\" in double quotes");
        }
        return options.check(
                () -> new CsvDialect(delimiter, quote, escape, false, lineEnd, comment, trim, strayQuotes, maxQuoted));
    }

    private static int headerLines(Section options) {
        int lines = options.integer("skip_header_lines", 0, 0);
        Value legacy = options.find("header_line").orElse(null);
        if (legacy == null) {
            return lines;
        }
        if (lines > 0) {
            throw legacy.error("cannot be combined with skip_header_lines");
        }
        return legacy.flag() ? 1 : 0;
    }

    private static CsvInput.Nulls nulls(Section options) {
        return options.find("null_string")
                .map(text -> new CsvInput.Nulls(text.text(), true, text.text().isEmpty()))
                .orElseGet(() -> new CsvInput.Nulls(null, false, true));
    }
}
