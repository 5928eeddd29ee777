package dev.millrace.formats.parse;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.PowersOfTen;
import java.math.BigInteger;

/// Reads exact numbers. One with more digits than the type holds, on either side of the point, is refused.
final class DecimalParser extends ValueParser {
    private final DataType.Decimal type;
    private final Column column;

    DecimalParser(DataType.Decimal type, Column column) {
        this.type = type;
        this.column = column;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        if (!parsePlain(data, start, end, row)) {
            BigInteger unscaled = DecimalText.unscaled(data, start, end, type.precision(), type.scale());
            store(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue(), row);
        }
    }

    /// Takes `123.45` when it plainly fits, and each side of the point fits a long.
    private boolean parsePlain(byte[] data, int start, int end, int row) {
        int first = Digits.skipSign(data, start);
        int point = Digits.skip(data, first, end);
        int fractionStart = point < end && data[point] == '.' ? point + 1 : point;
        int fractionDigits = end - fractionStart;
        long whole = Digits.parse(data, first, point);
        long fraction = Digits.parse(data, fractionStart, end);
        if ((whole | fraction) < 0
                || point == first
                || fractionDigits > type.scale()
                || type.scale() > DataType.Decimal.MAX_LONG_PRECISION
                || (whole > 0 && point - first > type.precision() - type.scale())) {
            return false;
        }
        long unit = PowersOfTen.of(type.scale());
        long low = whole * unit + fraction * PowersOfTen.of(type.scale() - fractionDigits);
        long high = Math.multiplyHigh(whole, unit) + (Long.compareUnsigned(low, whole * unit) < 0 ? 1 : 0);
        if (data[start] == '-') {
            store(low == 0 ? -high : ~high, -low, row);
        } else {
            store(high, low, row);
        }
        return true;
    }

    private void store(long high, long low, int row) {
        if (column instanceof Int128Column wide) {
            wide.highs()[row] = high;
            wide.lows()[row] = low;
        } else {
            ((LongColumn) column).values()[row] = low;
        }
    }
}
