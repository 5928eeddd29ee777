package dev.millrace.formats.cast;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.formats.parse.Spans;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;

/// The step that reads text. As in a file, spaces around anything but text mean nothing.
final class Parsing implements Cast.Step {
    private final ValueParser parser;
    private final Column values;

    Parsing(Column values, ValueParser parser) {
        this.parser = parser;
        this.values = values;
    }

    @Override
    public Column apply(Column column, int rows, Cast.Failures failures) {
        var text = (BytesColumn) column;
        var spans = new Spans(text.data(), text.starts(), text.ends(), 0, 1);
        parser.begin(text.data());
        values.resetLike(text, rows);
        int nextNull = -1;
        for (int row = 0; row < rows; row++) {
            nextNull = row > nextNull ? nextNull(text, row, rows) : nextNull;
            row = parser.takesTextAsItIs() ? row : parser.parseUsual(spans, row, nextNull);
            if (row < nextNull) {
                try {
                    parse(text, row);
                } catch (BadValue fault) {
                    failures.accept(row, fault);
                    values.setNull(row);
                }
            }
        }
        return values;
    }

    private static int nextNull(Column column, int from, int rows) {
        int row = column.hasNulls() ? from : rows;
        while (row < rows && !column.isNull(row)) {
            row++;
        }
        return row;
    }

    private void parse(BytesColumn text, int row) {
        byte[] data = text.data();
        int start = text.starts()[row];
        int end = text.ends()[row];
        if (!parser.takesTextAsItIs()) {
            start = ValueParser.skipPadding(data, start, end);
            end = ValueParser.trimPadding(data, start, end);
            if (start == end) {
                throw new BadValue("is blank", "read it as null");
            }
        }
        parser.parse(data, start, end, row);
    }
}
