package dev.millrace.formats.parse;

import dev.millrace.formats.value.BadValue;
/// Reads numbers with a decimal comma or marks between thousands, through the parser of plain ones.

final class LocalNumberParser extends ValueParser {
    private final LocalNumber number;
    private final ValueParser parser;
    private final boolean decimalComma;

    LocalNumberParser(boolean decimalComma, ValueParser parser) {
        this.number = new LocalNumber(decimalComma);
        this.parser = parser;
        this.decimalComma = decimalComma;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        int length = number.rewrite(data, start, end);
        if (length != LocalNumber.NOT_A_NUMBER) {
            parser.parse(number.plain(), 0, length, row);
        } else if (end > start && data[end - 1] > '9') {
            parser.parse(data, start, end, row); // A word, such as NaN.
        } else {
            throw new BadValue("is not a number like " + (decimalComma ? "1.234,5" : "1,234.5"), null);
        }
    }
}
