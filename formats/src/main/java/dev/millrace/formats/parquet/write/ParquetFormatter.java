package dev.millrace.formats.parquet.write;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.OutputFormat;
import java.util.List;

/// Turns batches into [Frames], for one thread.
final class ParquetFormatter implements OutputFormat.Formatter {
    private final List<Leaf> leaves;
    private final Runnable afterBatch;

    /// For each column, its values without the nulls.
    private final Column[] dense;

    private int[] presentRows = new int[0];

    /// @param afterBatch lends this thread to the pages of earlier batches
    ParquetFormatter(List<Leaf> leaves, Runnable afterBatch) {
        this.leaves = leaves;
        this.afterBatch = afterBatch;
        this.dense = leaves.stream().map(leaf -> Column.of(leaf.field().type())).toArray(Column[]::new);
    }

    @Override
    public void format(Batch batch, ByteOutput out) {
        int frame = out.size();
        int tableBytes = Frames.entry(leaves.size() + 1);
        Words.putInt(out.reserve(tableBytes), frame + Frames.ROWS, batch.rows());
        out.setSize(frame + tableBytes);
        for (int index = 0; index < leaves.size(); index++) {
            Words.putInt(out.array(), frame + Frames.entry(index), out.size() - frame);
            writePiece(index, batch.column(index), batch.rows(), out);
        }
        Words.putInt(out.array(), frame + Frames.entry(leaves.size()), out.size() - frame);
        Words.putInt(out.array(), frame + Frames.LENGTH, out.size() - frame);
        afterBatch.run();
    }

    private void writePiece(int index, Column column, int rows, ByteOutput out) {
        Leaf leaf = leaves.get(index);
        if (leaf.field().nullable()) {
            out.write(column.hasNulls() ? Frames.HAS_NULLS : Frames.NO_NULLS);
        }
        if (!column.hasNulls()) {
            leaf.values().write(column, rows, out);
            return;
        }
        int count = findPresent(column, rows, out.reserve(rows), out.size());
        if (leaf.field().nullable()) {
            out.setSize(out.size() + rows);
        } else if (count < rows) {
            throw new JobException(
                    "cannot write NULL to column " + Messages.quote(leaf.field().name()) + ", which is not Nullable");
        }
        dense[index].gather(column, presentRows, 0, count);
        leaf.values().write(dense[index], count, out);
    }

    /// Writes the rows' levels from `at` on, lists the rows that have a value, and returns their number.
    private int findPresent(Column column, int rows, byte[] levels, int at) {
        if (presentRows.length < rows) {
            presentRows = new int[rows + rows / 8];
        }
        int count = 0;
        for (int row = 0; row < rows; row++) {
            int level = column.isNull(row) ? 0 : 1;
            levels[at + row] = (byte) level;
            presentRows[count] = row;
            count += level;
        }
        return count;
    }
}
