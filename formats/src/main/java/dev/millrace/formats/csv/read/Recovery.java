package dev.millrace.formats.csv.read;

import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.PlainScanner.Outcome;

/// Finds where a malformed record ends, so that no line from inside one of its values is taken for a row.
///
/// With sound quoting the syntax tells. Otherwise the record takes the line on which the faulty field starts, and the
/// lines after it are read as rows on trial. If they lie inside a value, its closing quote turns up among them where
/// no row would have one, and the record goes on to there. The answer depends on the text alone, never on its slices.
final class Recovery {
    /// More text is needed to tell.
    static final int UNDECIDED = -1;

    private static final int NO_CLOSING = -2;
    private static final int TRY_NEXT = -3;

    /// How far past the fault a closing quote is looked for.
    private static final int REACH_BYTES = 64 << 10;

    /// This many records with sound quotes show that the text is outside any value.
    private static final int RECORDS_TO_TRUST = 8;

    /// Bounds the work for each fault where every line has one.
    private static final int MAX_TRIALS = 256;

    /// A quote in a line that makes a good row, as in `5"`, counts as closing only within this many lines.
    private static final int DOUBTFUL_LINES = 100;

    private final Syntax syntax;
    private final PlainScanner plain;
    private byte[] data = new byte[0];
    private int limit;
    private boolean last;
    private boolean mayCloseInRow;

    Recovery(CsvDialect dialect) {
        this.syntax = new Syntax(dialect.withoutQuotedLimit());
        this.plain = new PlainScanner(syntax);
    }

    /// Returns the end of the record at `from`, on which `scanner` has just had this outcome, or [#UNDECIDED].
    int end(Shape shape, PlainScanner scanner, Outcome outcome, byte[] text, int from, int textEnd, boolean atEnd) {
        if (outcome == Outcome.RECORD && (syntax.quote.length == 0 || scanner.lines(from) <= 1)) {
            return scanner.position();
        }
        data = text;
        limit = textEnd;
        last = atEnd;
        mayCloseInRow = outcome != Outcome.RECORD;
        PlainScanner reader = outcome == Outcome.QUOTED_TOO_LONG ? plain : scanner;
        Outcome found = outcome == Outcome.QUOTED_TOO_LONG ? plain.scan(data, from, limit, last) : outcome;
        while (found != Outcome.INCOMPLETE) {
            boolean sound = found != Outcome.TEXT_AFTER_QUOTE && found != Outcome.UNCLOSED_QUOTE;
            int stopped = reader.position();
            if (!sound && !plain.skipLine(data, reader.fieldStart(), limit, last)) {
                return UNDECIDED;
            }
            int end = sound ? stopped : plain.position();
            int closing = found == Outcome.UNCLOSED_QUOTE ? NO_CLOSING : closing(shape, end, stopped);
            if (closing < 0 || closing == limit) {
                return closing == NO_CLOSING ? end : closing;
            }
            reader = plain;
            found = plain.scan(data, closing, limit, last);
        }
        return UNDECIDED;
    }

    /// Tries the lines from `end` on. Returns the end of the value that they prove to be part of.
    ///
    /// @param stopped where the syntax broke down; if after `end`, the value is open until there
    private int closing(Shape shape, int end, int stopped) {
        boolean open = stopped > end;
        int at = open ? lineStart(end, stopped) : end;
        int reach = Math.max(end, stopped) + REACH_BYTES;
        for (int trials = 0, trusted = 0; trials < MAX_TRIALS && trusted < RECORDS_TO_TRUST; trials++) {
            int quote = nextQuote(at, Math.min(reach, limit));
            if (quote < 0) {
                return last || reach + syntax.quote.length <= limit ? NO_CLOSING : UNDECIDED;
            }
            int line = lineStart(at, quote);
            if (!plain.skipLine(data, quote, limit, last)) {
                return UNDECIDED;
            }
            if (opensLongValue(line, quote, plain.position())) {
                return NO_CLOSING;
            }
            Outcome outcome = plain.scan(data, line, limit, last);
            if (outcome == Outcome.INCOMPLETE) {
                return UNDECIDED;
            }
            if (outcome == Outcome.TEXT_AFTER_QUOTE || outcome == Outcome.UNCLOSED_QUOTE) {
                int verdict = judgeFault(shape, line);
                if (verdict != TRY_NEXT) {
                    return verdict;
                }
            } else {
                int fieldEnd = bareFieldWithQuote(line);
                trusted += fieldEnd < 0 ? 1 : 0;
                if (fieldEnd >= 0
                        && (!shape.accepts(plain.fieldCount()) || closesInRow(end, fieldEnd, open && trials == 0))) {
                    return fieldEnd;
                }
            }
            at = plain.position();
        }
        return NO_CLOSING;
    }

    /// Judges a line on trial whose own quoting is faulty, and moves past it.
    private int judgeFault(Shape shape, int line) {
        int inside = plain.fieldStart() + syntax.quote.length;
        if (endsField(inside)) {
            return inside;
        }
        if (!plain.skipLine(data, inside, limit, last)) {
            return UNDECIDED;
        }
        if (delimiters(line, plain.position()) + 1 < shape.minFields()) {
            return withoutLineEnd(line, plain.position());
        }
        // A doubled quote belongs inside a value. Anything else is a bad row of its own.
        return Syntax.matches(syntax.quote, data, inside, limit) ? TRY_NEXT : NO_CLOSING;
    }

    /// Whether a quote is the only one in its line, and can only open a field. Wherever it closes, it is no part of
    /// the record before.
    private boolean opensLongValue(int line, int quote, int lineEnd) {
        int delimiter = quote - syntax.delimiter.length;
        int inside = quote + syntax.quote.length;
        return (quote == line || (delimiter >= line && Syntax.matches(syntax.delimiter, data, delimiter, limit)))
                && !endsField(inside)
                && nextQuote(inside, lineEnd) < 0;
    }

    /// Whether a bare field with a quote ends the value although its line would make a row. That is granted once, or a
    /// file that is full of inch marks would become one record.
    private boolean closesInRow(int from, int fieldEnd, boolean firstQuote) {
        boolean closingQuote = Syntax.matches(syntax.quote, data, fieldEnd - syntax.quote.length, limit);
        boolean closes = mayCloseInRow
                && (closingQuote || firstQuote)
                && Syntax.countLines(data, from, fieldEnd, false) < DOUBTFUL_LINES;
        mayCloseInRow &= !(closes && closingQuote);
        return closes;
    }

    /// The end of the last such field of the scanned record, which starts at `line`, or -1.
    private int bareFieldWithQuote(int line) {
        Cells fields = plain.fields();
        for (int field = fields.count - 1; field >= 0; field--) {
            int opening = fields.starts[field] - syntax.quote.length;
            boolean quoted = opening >= line && Syntax.matches(syntax.quote, data, opening, limit);
            if (!quoted && nextQuote(fields.starts[field], fields.ends[field]) >= 0) {
                return fields.ends[field];
            }
        }
        return -1;
    }

    private int nextQuote(int from, int to) {
        int at = syntax.nextQuoteOrEscape(data, from, to);
        while (at < to && !Syntax.matches(syntax.quote, data, at, limit)) {
            at = syntax.nextQuoteOrEscape(data, at + 1, to);
        }
        return at < to ? at : -1;
    }

    private int lineStart(int floor, int within) {
        int at = within;
        while (at > floor && !followsLineEnd(at)) {
            at--;
        }
        return at;
    }

    private boolean followsLineEnd(int at) {
        return syntax.lineEndBefore(data, at) > 0 && !(data[at - 1] == '\r' && data[at] == '\n');
    }

    private int withoutLineEnd(int start, int end) {
        return Math.max(start, end - syntax.lineEndBefore(data, end));
    }

    private boolean endsField(int at) {
        return at == limit
                || Syntax.matches(syntax.delimiter, data, at, limit)
                || syntax.lineEndAt(data, at, limit, false) > 0;
    }

    private int delimiters(int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += Syntax.matches(syntax.delimiter, data, at, to) ? 1 : 0;
        }
        return count;
    }
}
