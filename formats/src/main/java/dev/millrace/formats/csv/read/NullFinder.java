package dev.millrace.formats.csv.read;

import dev.millrace.formats.parse.Spans;
import java.util.Arrays;

/// Tells the null cells of one column from its values, for a tile of rows. The values are listed densely, so that the
/// loops that convert them never meet a null, and nulls at random cost no mispredicted branch.
final class NullFinder {
    private final CsvInput.Nulls nulls;
    private final byte[] text;
    private final Unescaper unescaper;

    /// The byte at the end of an empty cell that makes it a value, or one that no byte equals.
    private final int closingQuote;

    /// Whether an empty cell is null unless [#closingQuote] follows it.
    private final boolean emptyIsNull;

    private final int[] rows;
    private final int[] starts;
    private final int[] ends;
    private int rawEnd;

    NullFinder(CsvInput.Nulls nulls, Syntax syntax, Unescaper unescaper, int maxRows) {
        this.nulls = nulls;
        this.text = nulls.bytes();
        this.unescaper = unescaper;
        boolean spelledEmpty = "".equals(nulls.text());
        boolean quotesMatter = syntax.quote.length > 0 && !(spelledEmpty && nulls.textInQuotes());
        this.closingQuote = quotesMatter ? syntax.quote[0] : Integer.MAX_VALUE;
        this.emptyIsNull = (spelledEmpty || nulls.bareEmpty()) && syntax.quote.length <= 1;
        this.rows = new int[maxRows];
        this.starts = new int[maxRows];
        this.ends = new int[maxRows];
    }

    /// @param textEnd where the raw text in the buffer ends
    void begin(int textEnd) {
        rawEnd = textEnd;
    }

    /// The rows that [#listValues] found, in order.
    int[] rows() {
        return rows;
    }

    /// The spans that [#listValues] found, as consecutive rows from `firstRow`.
    Spans values(Spans all, int firstRow) {
        return new Spans(all.data(), starts, ends, -firstRow, 1);
    }

    /// Whether any cell could be null. Most columns that may hold nulls have none in most tiles.
    boolean mayHaveNulls(Spans spans, int from, int to) {
        for (int row = from, cell = spans.index(from); row < to; row++, cell += spans.stride()) {
            int start = spans.starts()[cell];
            int end = spans.ends()[cell];
            if (start == end || mayBeText(spans.data(), start, end)) {
                return true;
            }
        }
        return false;
    }

    /// Lists the cells that are not null, and returns how many there are.
    int listValues(Spans spans, int from, int to) {
        byte[] data = spans.data();
        int candidates = listCandidates(spans, from, to);
        int count = 0;
        for (int i = 0; i < candidates; i++) {
            int start = spans.starts()[spans.index(rows[i])];
            int end = spans.ends()[spans.index(rows[i])];
            if (!((start == end || mayBeText(data, start, end)) && isNull(data, start, end))) {
                rows[count] = rows[i];
                starts[count] = start;
                ends[count++] = end;
            }
        }
        return count;
    }

    /// Leaves out the empty cells that are plainly null. Each row is written, and kept by moving on.
    private int listCandidates(Spans spans, int from, int to) {
        byte[] data = spans.data();
        int[] cellStarts = spans.starts();
        int[] cellEnds = spans.ends();
        int keepAll = emptyIsNull ? 0 : 1;
        int count = 0;
        for (int row = from, cell = spans.index(from); row < to; row++, cell += spans.stride()) {
            int end = cellEnds[cell];
            rows[count] = row;
            count += keepAll | (cellStarts[cell] - end) >>> 31 | isZero(data[end] ^ closingQuote);
        }
        return count;
    }

    /// Returns the first row that is null in a column where an empty cell is the empty string, or `to`.
    int firstNull(Spans spans, int from, int to) {
        for (int row = from, cell = spans.index(from); row < to; row++, cell += spans.stride()) {
            int start = spans.starts()[cell];
            int end = spans.ends()[cell];
            if (start == Cells.MISSING || (mayBeText(spans.data(), start, end) && isNull(spans.data(), start, end))) {
                return row;
            }
        }
        return to;
    }

    /// Compares length and first byte in one test, since the length alone matches too often to be predicted.
    private boolean mayBeText(byte[] data, int start, int end) {
        return text.length > 0 && (((end - start) ^ text.length) | (data[start] ^ text[0])) == 0;
    }

    private static int isZero(int value) {
        return Integer.numberOfLeadingZeros(value) >>> 5;
    }

    boolean isNull(byte[] data, int start, int end) {
        boolean spelled = nulls.text() != null && Arrays.equals(text, 0, text.length, data, start, end);
        if (start == Cells.MISSING || (spelled && nulls.textInQuotes())) {
            return true;
        }
        return (spelled || (start == end && nulls.bareEmpty())) && !unescaper.isLiteral(data, end, rawEnd);
    }
}
