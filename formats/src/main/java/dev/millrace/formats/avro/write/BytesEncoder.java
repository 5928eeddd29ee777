package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;
import dev.millrace.formats.print.Replacer;

/// Encodes strings and bytes after their length.
record BytesEncoder(Branch branch) implements CellPrinter {
    private static final int SHORT_BYTES = 2 * Long.BYTES;
    private static final int MAX_ONE_BYTE_LENGTH = 63;

    @Override
    public long prepare(Column column, int rows) {
        return Branch.MAX_BYTES + Varints.MAX_BYTES + Replacer.NONE.maxLength((BytesColumn) column, rows);
    }

    @Override
    public void print(Column column, Cells cells) {
        var strings = (BytesColumn) column;
        byte[] data = strings.data();
        int[] starts = strings.starts();
        int[] ends = strings.ends();
        byte[] out = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int length = ends[row] - starts[row];
            int at = putLength(out, branch.put(out, cells.start(row)), length);
            copy(data, starts[row], length, out, at);
            cells.finish(row, at + length);
        }
    }

    private static int putLength(byte[] out, int at, int length) {
        if (length > MAX_ONE_BYTE_LENGTH) {
            return Varints.put(out, at, length);
        }
        out[at] = (byte) (length << 1);
        return at + 1;
    }

    /// Short values are copied as two words whatever their length, which saves a call and its branches.
    private static void copy(byte[] data, int start, int length, byte[] out, int at) {
        if (length <= SHORT_BYTES) {
            Words.putLong(out, at, Words.getLong(data, start));
            Words.putLong(out, at + Long.BYTES, Words.getLong(data, start + Long.BYTES));
        } else {
            System.arraycopy(data, start, out, at, length);
        }
    }
}
