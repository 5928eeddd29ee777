package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.ZoneOffsets;

/// Prints instants as `YYYY-MM-DD hh:mm:ss[.fff]` in their column's zone. When clocks show a time twice, the bare
/// text means the first; the second gets its offset from UTC.
final class DateTimePrinter extends ValuePrinter {
    private static final int MAX_LENGTH = DatePrinter.LENGTH + 1 + TimePrinter.MAX_LENGTH + "+hh:mm:ss".length();

    private final int precision;
    private final ZoneOffsets zone;

    DateTimePrinter(int precision, ZoneOffsets zone) {
        super(MAX_LENGTH, DIGITS + "-+ :.");
        this.precision = precision;
        this.zone = zone;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] seconds = ((InstantColumn) column).seconds();
        int[] nanos = ((InstantColumn) column).nanos();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, put(text, cells.start(row), seconds[row], nanos[row]));
        }
    }

    private int put(byte[] text, int at, long epochSecond, int nanos) {
        int offset = zone.offsetAt(epochSecond);
        long wallSeconds = epochSecond + offset;
        long day = Math.floorDiv(wallSeconds, EpochDays.SECONDS_PER_DAY);
        int space = DatePrinter.put(text, at, day);
        text[space] = ' ';
        int end = TimePrinter.put(
                text, space + 1, (int) (wallSeconds - day * EpochDays.SECONDS_PER_DAY), nanos, precision);
        return zone.isRepeatedTime(epochSecond) ? putOffset(text, end, offset) : end;
    }

    private static int putOffset(byte[] text, int at, int offset) {
        text[at] = (byte) (offset < 0 ? '-' : '+');
        int end = TimePrinter.put(text, at + 1, Math.abs(offset), 0, 0);
        return offset % 60 == 0 ? end - ":ss".length() : end;
    }
}
