package dev.millrace.formats.parse;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;

/// Reads a column whose type nobody declared. Whoever declares Int64 asks for `007` to become 7; a guess may not do
/// that, so this refuses what the type would take but change.
final class InferredParser extends ValueParser {
    private static final int YEAR_DIGITS = 4;

    private final DataType type;
    private final ValueParser parser;
    private final Column column;

    InferredParser(DataType type, ValueParser parser, Column column) {
        this.type = type;
        this.parser = parser;
        this.column = column;
    }

    @Override
    public int parseUsual(Spans spans, int from, int to) {
        int limit = parser.parseUsual(spans, from, to);
        if (type instanceof DataType.Int) {
            return limit;
        }
        for (int row = from, index = spans.index(from); row < limit; row++, index += spans.stride()) {
            if (!isKept(spans.data(), spans.starts()[index], spans.ends()[index], row)) {
                return row;
            }
        }
        return limit;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        parser.parse(data, start, end, row);
        if (!isKept(data, start, end, row)) {
            throw new BadValue("would change as " + type, null);
        }
    }

    private boolean isKept(byte[] data, int start, int end, int row) {
        if (type instanceof DataType.Bool) {
            return end - start >= "true".length() && "tTfF".indexOf(data[start]) >= 0;
        }
        if (type instanceof DataType.DateTime) {
            // A number would be taken for a Unix time.
            return Digits.skip(data, start, end) <= start + YEAR_DIGITS;
        }
        return !NumberText.hasPrefix(data, start, end)
                && (!(column instanceof DoubleColumn doubles)
                        || NumberText.survives(data, start, end, doubles.values()[row]));
    }
}
