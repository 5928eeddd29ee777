package dev.millrace.formats.parse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.scan.Utf8;
import dev.millrace.formats.value.BadValue;

/// Points String, FixedString and Binary values at the input, without copying them.
final class TextParser extends ValueParser {
    private final DataType type;
    private final BytesColumn column;
    private final int maxBytes;

    TextParser(DataType type, BytesColumn column) {
        this.type = type;
        this.column = column;
        this.maxBytes = type instanceof DataType.FixedText(int length) ? length : Integer.MAX_VALUE;
    }

    static void requireUtf8(byte[] data, int start, int end) {
        if (!Utf8.isValid(data, start, end)) {
            throw new BadValue("is not valid UTF-8", null);
        }
    }

    @Override
    public void begin(byte[] data) {
        column.setData(data);
    }

    @Override
    public boolean takesTextAsItIs() {
        return true;
    }

    @Override
    public int parseUsual(Spans spans, int from, int to) {
        boolean trusted = type instanceof DataType.Binary;
        int[] starts = column.starts();
        int[] ends = column.ends();
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int start = spans.starts()[index];
            int end = spans.ends()[index];
            if (end - start > maxBytes || !(trusted || Utf8.isValid(spans.data(), start, end))) {
                return row;
            }
            starts[row] = start;
            ends[row] = end;
        }
        return to;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        if (!(type instanceof DataType.Binary)) {
            requireUtf8(data, start, end);
        }
        if (end - start > maxBytes) {
            throw new BadValue("has " + (end - start) + " bytes, too many for " + type, "declare it as String");
        }
        column.starts()[row] = start;
        column.ends()[row] = end;
    }
}
