package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.LongColumn;

/// Encodes booleans in one byte, and floats in four or eight with the lowest first.
final class FixedEncoder extends ColumnEncoder {
    private final int bytes;

    FixedEncoder(int bytes) {
        this.bytes = bytes;
    }

    @Override
    boolean fill(Column column, int rows) {
        long[] heads = head.reserve(rows);
        if (column instanceof LongColumn booleans) {
            for (int row = 0; row < rows; row++) {
                heads[row] = Piece.word(booleans.values()[row], bytes);
            }
            return false;
        }
        double[] values = ((DoubleColumn) column).values();
        if (bytes == Float.BYTES) {
            for (int row = 0; row < rows; row++) {
                heads[row] = fourBytes(Float.floatToRawIntBits((float) values[row]));
            }
            return false;
        }
        long[] tails = tail.reserve(rows);
        for (int row = 0; row < rows; row++) {
            long bits = Double.doubleToRawLongBits(values[row]);
            heads[row] = fourBytes((int) bits);
            tails[row] = fourBytes((int) (bits >>> Integer.SIZE));
        }
        return true;
    }

    private static long fourBytes(int bits) {
        return Piece.word(Integer.toUnsignedLong(bits), Integer.BYTES);
    }
}
