package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Cells;

/// Encodes unscaled numbers as the fewest bytes of big-endian two's complement.
///
/// @param signed false for UInt64, which none of Avro's integers holds
record DecimalEncoder(Branch branch, boolean signed) implements CellPrinter {
    @Override
    public long prepare(Column column, int rows) {
        return Branch.MAX_BYTES + 1 + 2 * Long.BYTES;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] highs = column instanceof Int128Column wide ? wide.highs() : null;
        long[] lows = column instanceof Int128Column wide ? wide.lows() : ((LongColumn) column).values();
        byte[] out = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            long high = highs != null ? highs[row] : signed ? lows[row] >> 63 : 0;
            cells.finish(row, put(out, branch.put(out, cells.start(row)), high, lows[row]));
        }
    }

    private static int put(byte[] out, int at, long high, long low) {
        boolean narrow = high == low >> 63;
        long top = narrow ? low : high;
        // One bit more than the magnitude has, for the sign.
        int topBytes = (Long.SIZE - Long.numberOfLeadingZeros(top ^ (top >> 63))) / Byte.SIZE + 1;
        int length = narrow ? topBytes : topBytes + Long.BYTES;
        out[at] = (byte) (length << 1);
        Words.putLong(out, at + 1, Long.reverseBytes(top << (Long.SIZE - Byte.SIZE * topBytes)));
        Words.putLong(out, at + 1 + topBytes, Long.reverseBytes(low));
        return at + 1 + length;
    }
}
