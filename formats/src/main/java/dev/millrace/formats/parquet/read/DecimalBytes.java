package dev.millrace.formats.parquet.read;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import java.math.BigInteger;

/// Reads decimals that are stored as big-endian bytes in two's complement, of any length.
final class DecimalBytes implements ValueReader {
    private static final int WIDE_BYTES = 2 * Long.BYTES;

    private final DataType.Decimal type;

    // The halves of the first number that has too many digits.
    private final long limitHigh;
    private final long limitLow;

    DecimalBytes(DataType.Decimal type) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        this.type = type;
        this.limitHigh = limit.shiftRight(Long.SIZE).longValue();
        this.limitLow = limit.longValue();
    }

    @Override
    public void read(Values values, int from, int count, Column column, int at) {
        for (int i = 0; i < count; i++) {
            read(values.data(), values.start(from + i), values.end(from + i), column, at + i);
        }
    }

    private void read(byte[] data, int start, int end, Column column, int row) {
        Flaw.require(end > start, "a decimal has no bytes");
        int first = start;
        while (end - first > WIDE_BYTES && data[first] == data[first + 1] >> (Byte.SIZE - 1)) {
            first++;
        }
        int length = end - first;
        long leading = Long.reverseBytes(Words.getLong(data, first));
        long low;
        long high;
        if (length <= Long.BYTES) {
            low = leading >> (Byte.SIZE * (Long.BYTES - length));
            high = low >> (Long.SIZE - 1);
        } else {
            low = Long.reverseBytes(Words.getLong(data, end - Long.BYTES));
            high = leading >> (Byte.SIZE * (WIDE_BYTES - length));
        }
        if (length > WIDE_BYTES || !fits(high, low)) {
            throw new Flaw("a stored value has too many digits for " + type);
        }
        if (column instanceof Int128Column wide) {
            wide.highs()[row] = high;
            wide.lows()[row] = low;
        } else {
            ((LongColumn) column).values()[row] = low;
        }
    }

    private boolean fits(long high, long low) {
        long sizeLow = high < 0 ? -low : low;
        long sizeHigh = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
        return sizeHigh == limitHigh
                ? Long.compareUnsigned(sizeLow, limitLow) < 0
                : Long.compareUnsigned(sizeHigh, limitHigh) < 0;
    }
}
