package dev.millrace.formats.parse;

import dev.millrace.core.batch.Column;
/// Reads the usual words for a missing value as null, in a column that is not text.

final class NullWordParser extends ValueParser {
    private final ValueParser parser;
    private final Column column;

    /// Whether such a word has been met. From then on they are looked for, which spares the parser explaining each.
    private boolean expected;

    NullWordParser(ValueParser parser, Column column) {
        this.parser = parser;
        this.column = column;
    }

    @Override
    public int parseUsual(Spans spans, int from, int to) {
        int limit = expected ? from : to;
        while (limit < to && spans.data()[Math.max(0, spans.ends()[spans.index(limit)] - 1)] <= '9') {
            limit++;
        }
        return parser.parseUsual(spans, from, limit);
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        if (Notation.nullWord(data, start, end) == null) {
            parser.parse(data, start, end, row);
        } else {
            expected = true;
            column.setNull(row);
        }
    }
}
