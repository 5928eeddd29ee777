package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;

/// Encodes integers and days.
record LongEncoder(Branch branch) implements CellPrinter {
    @Override
    public long prepare(Column column, int rows) {
        return Branch.MAX_BYTES + Varints.MAX_BYTES;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        byte[] out = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, Varints.put(out, branch.put(out, cells.start(row)), values[row]));
        }
    }
}
