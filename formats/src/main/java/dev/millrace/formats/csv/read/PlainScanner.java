package dev.millrace.formats.csv.read;

import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.scan.Utf8;

/// Reads one record, a byte at a time, in any dialect. It is the definition of the syntax: [MaskScanner] takes only
/// records on which it agrees with this class, and leaves it the rest.
final class PlainScanner {
    /// What a call found.
    enum Outcome {
        RECORD,
        /// A line with nothing on it. It is also given as a record of one empty field.
        BLANK,
        /// The same for a line of nothing but spaces.
        SPACES,
        COMMENT,
        /// More input is needed to tell.
        INCOMPLETE,
        UNCLOSED_QUOTE,
        TEXT_AFTER_QUOTE,
        QUOTED_TOO_LONG;

        /// Whether the line is passed over, unless the table is so narrow that it is a record.
        boolean isFiller() {
            return this == BLANK || this == SPACES || this == COMMENT;
        }
    }

    /// Fields beyond this many are counted but not kept.
    private static final int MAX_KEPT_FIELDS = Schema.MAX_COLUMNS + 1;

    private final Syntax syntax;
    private final CsvDialect dialect;
    private final Cells fields = new Cells();
    private byte[] data = new byte[0];
    private int limit;
    private boolean atEnd;
    private int position;
    private int fieldStart;
    private int fieldCount;
    private boolean spansLines;

    PlainScanner(Syntax syntax) {
        this.syntax = syntax;
        this.dialect = syntax.dialect;
    }

    /// The fields that the last call completed.
    Cells fields() {
        return fields;
    }

    /// How many fields the last call completed; after a fault, this is the index of the faulty one.
    int fieldCount() {
        return fieldCount;
    }

    /// Where the last field that was looked at starts, with its quote.
    int fieldStart() {
        return fieldStart;
    }

    /// Where the last call stopped: after the line end, unless it met a fault.
    int position() {
        return position;
    }

    /// The lines that the last complete record, which began at `from`, took.
    int lines(int from) {
        return Syntax.countLines(data, spansLines ? from : position - 1, position, true);
    }

    /// Reads the record at `from`, which must be before `end`.
    ///
    /// @param last whether the input ends at `end`
    Outcome scan(byte[] input, int from, int end, boolean last) {
        data = input;
        limit = end;
        atEnd = last;
        position = from;
        fieldStart = from;
        fieldCount = 0;
        spansLines = false;
        fields.clear();
        if (matches(syntax.comment, from)) {
            return skipLine(input, from, end, last) ? Outcome.COMMENT : Outcome.INCOMPLETE;
        }
        Outcome outcome = scanField();
        while (outcome == Outcome.RECORD && matches(syntax.delimiter, position)) {
            position += syntax.delimiter.length;
            outcome = scanField();
        }
        return outcome == Outcome.RECORD ? endRecord(from) : outcome;
    }

    /// Moves past one physical line, whatever it holds. Returns false if its end has not come yet.
    boolean skipLine(byte[] input, int from, int end, boolean last) {
        data = input;
        limit = end;
        atEnd = last;
        spansLines = true;
        fieldStart = from;
        position = from;
        while (position < limit && lineEndAt(position) == 0) {
            position++;
        }
        return endRecord(from) != Outcome.INCOMPLETE;
    }

    private Outcome endRecord(int from) {
        boolean undecided = position == limit || (position == limit - 1 && data[position] == '\r');
        if (undecided && !atEnd) {
            return Outcome.INCOMPLETE;
        }
        boolean blank = position == from;
        boolean spaces = fieldCount == 1 && skipSpaces(from) == position;
        int lineEnd = position == limit ? 0 : lineEndAt(position);
        if (position < limit && lineEnd == 0) {
            fieldCount--;
            return canDecideAt(position) ? Outcome.TEXT_AFTER_QUOTE : Outcome.INCOMPLETE;
        }
        position += lineEnd;
        return blank ? Outcome.BLANK : spaces ? Outcome.SPACES : Outcome.RECORD;
    }

    private Outcome scanField() {
        fieldStart = position;
        int opening = dialect.trim() ? skipSpaces(position) : position;
        if (matches(syntax.quote, opening)) {
            return scanQuoted(opening + syntax.quote.length);
        }
        boolean escaped = false;
        while (position < limit && !endsFieldAt(position)) {
            boolean sequence = data[position] == '\\' && dialect.backslashSequences();
            escaped |= sequence;
            spansLines |= sequence || data[position] == '\n';
            position = Math.min(limit, position + (sequence ? 2 : 1));
        }
        addField(fieldStart, position, escaped);
        return Outcome.RECORD;
    }

    private Outcome scanQuoted(int start) {
        spansLines = true;
        int escapes = 0;
        for (position = syntax.nextQuoteOrEscape(data, start, limit);
                position < limit && canDecideAt(position);
                position = syntax.nextQuoteOrEscape(data, position, limit)) {
            int escape = syntax.escapeAt(data, position, limit);
            boolean quote = matches(syntax.quote, position);
            int afterQuote = position + syntax.quote.length;
            if (escape > 0 && !(quote && dialect.strayQuotes() && mayCloseBefore(afterQuote + escape))) {
                position += escape;
                position += matches(syntax.quote, position) ? syntax.quote.length : syntax.escape.length;
                escapes++;
            } else if (!quote || (dialect.strayQuotes() && !mayCloseBefore(afterQuote))) {
                position++;
            } else if (isTooLong(start, escapes)) {
                return Outcome.QUOTED_TOO_LONG;
            } else {
                addField(start, position, escapes > 0);
                position = skipSpaces(afterQuote);
                return Outcome.RECORD;
            }
        }
        if (isTooLong(start, escapes)) {
            return Outcome.QUOTED_TOO_LONG;
        }
        return atEnd ? Outcome.UNCLOSED_QUOTE : Outcome.INCOMPLETE;
    }

    private boolean isTooLong(int start, int escapes) {
        return position - start > dialect.maxQuotedChars()
                && Utf8.length(data, start, position) - escapes > dialect.maxQuotedChars();
    }

    /// Near the end of a chunk, the bytes that would tell a closing quote from an escaped one may be yet to come.
    private boolean canDecideAt(int at) {
        return atEnd || limit - at >= syntax.lookahead();
    }

    private boolean mayCloseBefore(int at) {
        return at == limit || endsFieldAt(at);
    }

    private boolean endsFieldAt(int at) {
        return matches(syntax.delimiter, at) || lineEndAt(at) > 0;
    }

    private int lineEndAt(int at) {
        // Where CRLF ends records, a CR before this LF was escaped, and is data.
        boolean afterCr = at > fieldStart && data[at - 1] == '\r' && !syntax.endsRecords(CsvDialect.LineEnd.CRLF);
        return data[at] > '\r' ? 0 : syntax.lineEndAt(data, at, limit, afterCr);
    }

    private int skipSpaces(int from) {
        int at = from;
        while (at < limit && data[at] == ' ' && !matches(syntax.delimiter, at)) {
            at++;
        }
        return at;
    }

    private boolean matches(byte[] token, int at) {
        return Syntax.matches(token, data, at, limit);
    }

    private void addField(int start, int end, boolean escaped) {
        if (fieldCount++ < MAX_KEPT_FIELDS) {
            if (escaped) {
                fields.markEscaped(fields.count);
            }
            fields.add(start, end);
        }
    }
}
