package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.Words;

/// The cells of one column that a [CellPrinter] is to fill: some rows of a batch, none of them null.
///
/// Each row has a slot of its own in [#text], which is filled from left to right. So a printer may write whole words
/// and run up to [#SLACK] bytes over the end of a cell.
public final class Cells {
    static final int SLACK = 32;

    private byte[] text = new byte[0];
    private int[] cursors = new int[0];
    private int[] rows = new int[0];
    private int count;
    private Literal suffix = new Literal("");

    Cells() {}

    public byte[] text() {
        return text;
    }

    public int count() {
        return count;
    }

    /// The row of the batch that the cell at `index` belongs to.
    public int row(int index) {
        return rows[index];
    }

    /// Where the row's cell starts in [#text].
    public int start(int row) {
        return cursors[row];
    }

    /// Ends the row's cell, and writes what follows it.
    public void finish(int row, int end) {
        cursors[row] = suffix.put(text, end);
    }

    /// Gives each row from `from` up to `to` an empty slot of `slotBytes`, and selects them all.
    void open(int from, int to, int slotBytes) {
        int needed = Math.addExact(Math.multiplyExact(to - from, slotBytes), Words.PADDING);
        if (text.length < needed) {
            text = new byte[needed];
        }
        if (cursors.length < to) {
            cursors = new int[2 * to];
            rows = new int[2 * to];
        }
        for (int row = from; row < to; row++) {
            cursors[row] = (row - from) * slotBytes;
        }
        selectAll(from, to);
    }

    void selectAll(int from, int to) {
        count = to - from;
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
    }

    /// Selects the rows that are null, or those that are not.
    void select(int from, int to, Column column, boolean nulls) {
        // Every row is stored and only some are counted, which leaves no branch to mispredict.
        int unwanted = nulls ? 0 : 1;
        int selected = 0;
        for (int row = from; row < to; row++) {
            rows[selected] = row;
            selected += (column.isNull(row) ? 1 : 0) ^ unwanted;
        }
        count = selected;
    }

    /// Sets what [#finish] writes.
    void setSuffix(Literal literal) {
        suffix = literal;
    }

    /// Writes the same text in every selected row.
    void append(Literal literal) {
        if (literal.length() > 0) {
            for (int i = 0; i < count; i++) {
                cursors[rows[i]] = literal.put(text, cursors[rows[i]]);
            }
        }
    }
}
