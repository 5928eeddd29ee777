package dev.millrace.formats.value;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;
import java.math.BigInteger;

/// Takes the unscaled numbers that binary formats store for the decimals of one type.
public final class StoredDecimals {
    private static final int WIDE_BYTES = 2 * Long.BYTES;

    // The halves of the first number that has too many digits.
    private final long limitHigh;
    private final long limitLow;

    public StoredDecimals(DataType.Decimal type) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());

        this.limitHigh = limit.shiftRight(Long.SIZE).longValue();
        this.limitLow = limit.longValue();
    }

    /// Stores big-endian bytes in two's complement, of any length. Returns false if they are none, or too many digits.
    public boolean read(byte[] data, int start, int end, Column column, int row) {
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
        if (length == 0 || length > WIDE_BYTES || !fits(high, low)) {
            return false;
        }
        if (column instanceof Int128Column wide) {
            wide.highs()[row] = high;
            wide.lows()[row] = low;
        } else {
            ((LongColumn) column).values()[row] = low;
        }
        return true;
    }

    /// Whether the type has enough digits for a number of two halves.
    public boolean fits(long high, long low) {
        long sizeLow = high < 0 ? -low : low;
        long sizeHigh = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
        return sizeHigh == limitHigh
                ? Long.compareUnsigned(sizeLow, limitLow) < 0
                : Long.compareUnsigned(sizeHigh, limitHigh) < 0;
    }
}
