package dev.millrace.formats.csv.write;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;
import dev.millrace.formats.print.Literal;
import dev.millrace.formats.print.Replacer;
import dev.millrace.formats.print.TextPrinter;
import java.util.List;

/// Prints strings, in quotes only where they need them.
final class QuotingPrinter implements CellPrinter {
    private static final Literal BYTE_ORDER_MARK = new Literal(CsvEscapes.BYTE_ORDER_MARK);
    private static final Literal COMMON_NULL = new Literal("\\N");

    private final Replacer special;
    private final Replacer escapes;
    private final Literal quote;
    private final Literal nullText;
    private final boolean portable;

    /// The bytes that a value must start or end with for [#isAmbiguous] to hold, unless it is empty.
    private final boolean[] doubtfulFirst = new boolean[256];

    private final boolean[] doubtfulLast = new boolean[256];

    /// @param special finds what cannot stand outside quotes
    /// @param escapes applies inside quotes
    QuotingPrinter(CsvOutput format, Replacer special, Replacer escapes) {
        this.special = special;
        this.escapes = escapes;
        this.quote = new Literal(format.quote());
        this.nullText = new Literal(format.nullText());
        this.portable = format.quoting() == CsvOutput.Quoting.PORTABLE;
        for (Literal start : List.of(BYTE_ORDER_MARK, COMMON_NULL, nullText)) {
            doubtfulFirst[start.firstByte()] = true;
        }
        for (char blank : new char[] {' ', '\t'}) {
            doubtfulFirst[blank] = true;
            doubtfulLast[blank] = true;
        }
    }

    @Override
    public long prepare(Column column, int rows) {
        return escapes.maxLength((BytesColumn) column, rows) + 2L * quote.length();
    }

    @Override
    public void print(Column column, Cells cells) {
        var strings = (BytesColumn) column;
        byte[] data = strings.data();
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, put(data, starts[row], ends[row], text, cells.start(row)));
        }
    }

    private int put(byte[] data, int start, int end, byte[] text, int at) {
        boolean doubtful = start == end || doubtfulFirst[data[start] & 0xFF] || doubtfulLast[data[end - 1] & 0xFF];
        if (!(doubtful && isAmbiguous(data, start, end)) && special.copyIfPlain(data, start, end, text, at)) {
            return at + end - start;
        }
        return putQuoted(data, start, end, text, at);
    }

    private int putQuoted(byte[] data, int start, int end, byte[] text, int at) {
        int after = quote.put(text, escapes.copy(data, start, end, text, quote.put(text, at)));
        TextPrinter.checkNotNull(nullText, text, at, after);
        return after;
    }

    /// Whether a reader would take the bare value for null, or cut something from its ends.
    private boolean isAmbiguous(byte[] data, int start, int end) {
        if (nullText.matches(data, start, end) || BYTE_ORDER_MARK.starts(data, start, end)) {
            return true;
        }
        return portable
                && (start == end
                        || isBlank(data[start])
                        || isBlank(data[end - 1])
                        || COMMON_NULL.matches(data, start, end));
    }

    private static boolean isBlank(byte value) {
        return value == ' ' || value == '\t';
    }
}
