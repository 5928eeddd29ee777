package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;

/// Encodes floats of 32 or 64 bits, lowest byte first.
record FloatEncoder(Branch branch, int bits) implements CellPrinter {
    @Override
    public long prepare(Column column, int rows) {
        return Branch.MAX_BYTES + Double.BYTES;
    }

    @Override
    public void print(Column column, Cells cells) {
        double[] values = ((DoubleColumn) column).values();
        byte[] out = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int at = branch.put(out, cells.start(row));
            double value = values[row];
            Words.putLong(
                    out,
                    at,
                    bits == Float.SIZE ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
            cells.finish(row, at + (bits >>> 3));
        }
    }
}
