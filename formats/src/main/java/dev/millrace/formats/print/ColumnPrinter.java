package dev.millrace.formats.print;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;

/// Turns a whole column into strings with the tight loop of its [ValuePrinter], for one thread.
public final class ColumnPrinter {
    private final ValuePrinter values;
    private final Cells cells = new Cells();
    private final BytesColumn spans = new BytesColumn();

    public ColumnPrinter(ValuePrinter values) {
        this.values = values;
    }

    /// The result is valid until the next call. Throws a `BadValue`, without its row, if any value has no spelling.
    public BytesColumn print(Column column, int rows) {
        int slot = values.maxLength() + Cells.SLACK;
        cells.open(0, rows, slot);
        if (column.hasNulls()) {
            cells.select(0, rows, column, false);
        }
        values.print(column, cells);
        spans.resetLike(column, rows);
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        for (int row = 0; row < rows; row++) {
            starts[row] = row * slot;
            ends[row] = cells.start(row);
        }
        spans.setData(cells.text());
        return spans;
    }
}
