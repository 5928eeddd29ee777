package dev.millrace.formats.print;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import java.time.LocalDate;

/// Prints days as `YYYY-MM-DD`.
final class DatePrinter extends ValuePrinter {
    static final int LENGTH = 10;

    private static final int FIRST_DAY = EpochDays.of(0, 1, 1);
    private static final int LAST_DAY = EpochDays.of(9999, 12, 31);

    /// `-MM-DD` for each day from 1 March.
    private static final long[] MONTHS_AND_DAYS = monthsAndDays();

    DatePrinter() {
        super(LENGTH, DIGITS + "-");
    }

    private static long[] monthsAndDays() {
        long[] words = new long[366];
        LocalDate date = LocalDate.of(1999, 3, 1);
        for (int day = 0; day < words.length; day++, date = date.plusDays(1)) {
            long digits = Digits.spreadFours(100L * date.getMonthValue() + date.getDayOfMonth()) | Digits.ZEROS;
            words[day] = '-' | ((digits & 0xFFFF) << 8) | ('-' << 24) | ((digits & 0xFFFF0000L) << 16);
        }
        return words;
    }

    @Override
    public void print(Column column, Cells cells) {
        long[] values = ((LongColumn) column).values();
        byte[] text = cells.text();
        for (int i = 0; i < cells.count(); i++) {
            int row = cells.row(i);
            cells.finish(row, put(text, cells.start(row), values[row]));
        }
    }

    static int put(byte[] text, int at, long epochDay) {
        if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
            throw new BadValue("lies outside the years 0 to 9999", null);
        }
        int date = EpochDays.date(epochDay);
        Words.putInt(text, at, (int) (Digits.spreadFours(EpochDays.year(date)) | Digits.ZEROS));
        Words.putLong(text, at + Integer.BYTES, MONTHS_AND_DAYS[EpochDays.dayFromMarch(date)]);
        return at + LENGTH;
    }
}
