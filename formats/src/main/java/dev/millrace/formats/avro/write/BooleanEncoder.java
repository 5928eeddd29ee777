package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;

/// Encodes false and true as the bytes 0 and 1.
record BooleanEncoder(Branch branch) implements CellPrinter {
    @Override
    public long prepare(Column column, int rows) {
        return Branch.MAX_BYTES + 1;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        byte[] out = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int at = branch.put(out, cells.start(row));
            out[at] = (byte) values[row];
            cells.finish(row, at + 1);
        }
    }
}
