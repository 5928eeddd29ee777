package dev.millrace.formats.print;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.type.DataType;

/// Prints times of day as `hh:mm:ss[.fff]`.
final class TimePrinter extends ValuePrinter {
    static final int MAX_LENGTH = "hh:mm:ss.123456789".length();

    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long TEMPLATE = Words.getLong("00:00:00".getBytes(US_ASCII), 0);
    private static final long LOW_4_BITS_OF_FIELDS = 0x000F00000F00000FL;

    private final int precision;

    TimePrinter(DataType.Time type) {
        super(MAX_LENGTH, DIGITS + ":.");
        this.precision = type.precision();
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            int seconds = (int) (values[row] / NANOS_PER_SECOND);
            int nanos = (int) (values[row] % NANOS_PER_SECOND);
            cells.finish(row, put(text, cells.start(row), seconds, nanos, precision));
        }
    }

    static int put(byte[] text, int at, int secondOfDay, int nanos, int precision) {
        long minutes = secondOfDay / 60;
        long hours = secondOfDay / 3600;
        long fields = hours | ((minutes - 60 * hours) << 24) | ((secondOfDay - 60 * minutes) << 48);
        Words.putLong(text, at, Digits.spreadPairs(fields, LOW_4_BITS_OF_FIELDS) | TEMPLATE);
        int point = at + Long.BYTES;
        if (precision == 0) {
            return point;
        }
        text[point] = '.';
        text[Digits.putEight(text, point + 1, nanos / 10)] = (byte) ('0' + nanos % 10);
        return point + 1 + precision;
    }
}
