package dev.millrace.formats.parse;

import dev.millrace.core.batch.Int128Column;
import dev.millrace.formats.value.BadValue;
import java.util.HexFormat;

/// Reads 32 hexadecimal digits, with or without the usual four dashes.
final class UuidParser extends ValueParser {
    private static final int DIGITS = 32;
    private static final long DASH_PLACES = 1L << 8 | 1L << 13 | 1L << 18 | 1L << 23;

    private final Int128Column column;

    UuidParser(Int128Column column) {
        this.column = column;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        long dashes = end - start == DIGITS ? 0 : DASH_PLACES;
        boolean valid = end - start == DIGITS + Long.bitCount(dashes);
        long high = 0;
        long low = 0;
        for (int i = 0; valid && i < end - start; i++) {
            int character = data[start + i] & 0xFF;
            if ((dashes >>> i & 1) != 0) {
                valid = character == '-';
            } else if (HexFormat.isHexDigit(character)) {
                high = high << 4 | low >>> 60;
                low = low << 4 | HexFormat.fromHexDigit(character);
            } else {
                valid = false;
            }
        }
        if (!valid) {
            throw new BadValue("is not a UUID", null);
        }
        column.highs()[row] = high;
        column.lows()[row] = low;
    }
}
