package dev.millrace.formats.cast;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.value.BadValue;

/// The step that reads text. As in a file, spaces around anything but text mean nothing.
final class Parsing implements Cast.Step {
    private final ValueParser parser;
    private final Filling filling;

    Parsing(Column values, ValueParser parser) {
        this.parser = parser;
        this.filling = new Filling(values, (from, _, row) -> parse(parser, (BytesColumn) from, row));
    }

    @Override
    public Column apply(Column column, int rows, Cast.Failures failures) {
        parser.begin(((BytesColumn) column).data());
        return filling.apply(column, rows, failures);
    }

    private static void parse(ValueParser parser, BytesColumn text, int row) {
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
