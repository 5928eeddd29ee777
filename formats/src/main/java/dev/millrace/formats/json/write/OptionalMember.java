package dev.millrace.formats.json.write;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;
import dev.millrace.formats.print.Literal;
import dev.millrace.formats.print.Replacer;

/// Prints the values of a JSON column with their key and comma, so that a null row leaves no trace.
final class OptionalMember implements CellPrinter {
    private final Literal key;
    private final boolean leading;

    /// @param leading whether it comes before the first member that every row has. Its comma then follows it.
    OptionalMember(String key, boolean leading) {
        this.key = new Literal(key);
        this.leading = leading;
    }

    @Override
    public long prepare(Column column, int rows) {
        return key.length() + Replacer.NONE.maxLength((BytesColumn) column, rows) + ",".length();
    }

    @Override
    public void print(Column column, Cells cells) {
        var values = (BytesColumn) column;
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int at = cells.start(row);
            // No value ends in an opening brace, so one that stands here is the row's own.
            if (!leading && text[at - 1] != '{') {
                text[at++] = ',';
            }
            at = Replacer.NONE.copy(values.data(), values.starts()[row], values.ends()[row], text, key.put(text, at));
            if (leading) {
                text[at++] = ',';
            }
            cells.finish(row, at);
        }
    }
}
