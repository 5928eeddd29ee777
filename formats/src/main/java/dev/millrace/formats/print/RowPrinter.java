package dev.millrace.formats.print;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.value.BadValue;
import java.util.List;

/// Prints batches as rows of text, for one thread.
///
/// A batch is printed in tiles of a few dozen rows, column by column. Each row grows in a slot of its own, and the
/// finished rows are then copied out end to end. Within a column the cells do not depend on each other and take the
/// same branches, so the processor overlaps them.
public final class RowPrinter {
    private static final int TILE_ROWS = 64;
    private static final int TILE_BYTES = 1 << 20;
    private static final int CACHE_LINE_BYTES = 64;
    private static final int MAX_ROW_BYTES = 1 << 30;

    /// How one column is written.
    ///
    /// @param quote goes on both sides of a value, but not of null
    /// @param separator follows the cell; the last one ends the row
    public record Layout(CellPrinter printer, String quote, String nullText, String separator) {}

    private record Step(CellPrinter printer, Literal beforeValue, Literal afterValue, Literal forNull) {
        Step(Layout layout) {
            this(
                    layout.printer(),
                    new Literal(layout.quote()),
                    new Literal(layout.quote() + layout.separator()),
                    new Literal(layout.nullText() + layout.separator()));
        }
    }

    private final Literal rowStart;
    private final Step[] steps;
    private final Cells cells = new Cells();

    public RowPrinter(String rowStart, List<Layout> columns) {
        this.rowStart = new Literal(rowStart);
        this.steps = columns.stream().map(Step::new).toArray(Step[]::new);
    }

    /// Appends the rows. A value that cannot be printed is a [JobException] that names its column.
    public void print(Batch batch, ByteOutput out) {
        int slotBytes = prepare(batch);
        int tileRows = Math.clamp(TILE_BYTES / slotBytes, 1, TILE_ROWS);
        for (int from = 0; from < batch.rows(); from += tileRows) {
            int to = Math.min(from + tileRows, batch.rows());
            cells.open(from, to, slotBytes);
            cells.append(rowStart);
            for (int index = 0; index < steps.length; index++) {
                printColumn(batch, index, from, to);
            }
            copyRows(from, to, slotBytes, out);
        }
    }

    /// Returns the size of a slot that holds any row of the batch.
    private int prepare(Batch batch) {
        long width = (long) rowStart.length() + Cells.SLACK;
        for (int index = 0; index < steps.length; index++) {
            Step step = steps[index];
            try {
                long value = step.printer.prepare(batch.column(index), batch.rows());
                width += Math.max(step.beforeValue.length() + value + step.afterValue.length(), step.forNull.length());
                if (width > MAX_ROW_BYTES) {
                    throw new BadValue("would make its row longer than 1 GiB", null);
                }
            } catch (BadValue e) {
                throw refusal(batch, index, e);
            }
        }
        // An odd number of cache lines spreads the rows over all the sets of the cache.
        return (Math.ceilDiv((int) width, CACHE_LINE_BYTES) | 1) * CACHE_LINE_BYTES;
    }

    private void printColumn(Batch batch, int index, int from, int to) {
        Step step = steps[index];
        Column column = batch.column(index);
        if (column.hasNulls()) {
            cells.select(from, to, column, true);
            cells.append(step.forNull);
            cells.select(from, to, column, false);
        }
        cells.append(step.beforeValue);
        cells.setSuffix(step.afterValue);
        try {
            step.printer.print(column, cells);
        } catch (BadValue e) {
            throw refusal(batch, index, e);
        }
        if (column.hasNulls()) {
            cells.selectAll(from, to);
        }
    }

    private void copyRows(int from, int to, int slotBytes, ByteOutput out) {
        for (int row = from; row < to; row++) {
            int slot = (row - from) * slotBytes;
            out.write(cells.text(), slot, cells.start(row) - slot);
        }
    }

    private static JobException refusal(Batch batch, int index, BadValue fault) {
        String column = Messages.quote(batch.schema().field(index).name());
        String remedy = fault.remedy() == null ? "" : "; " + fault.remedy();
        return new JobException("cannot write column " + column + ": a value " + fault.getMessage() + remedy);
    }
}
