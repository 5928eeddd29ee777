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
    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_PER_4_YEARS = 1461;
    private static final int MARCH_TO_JANUARY = 306;

    /// Days are counted from 1 March of the year -400, so that they are positive and a leap day ends its year.
    private static final int ORIGIN = EpochDays.of(0, 3, 1) - DAYS_PER_400_YEARS;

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
        // In quarters of a day, centuries and the years within them have constant lengths. Both divisions are
        // multiplications by a reciprocal, which is exact over this range.
        long quarterDays = 4 * (epochDay - ORIGIN) + 3;
        long century = (quarterDays * ((1L << 44) / DAYS_PER_400_YEARS + 1)) >>> 44;
        long inCentury = (quarterDays - century * DAYS_PER_400_YEARS) | 3;
        long yearInCentury = (inCentury * ((1L << 32) / DAYS_PER_4_YEARS + 1)) >>> 32;
        int dayFromMarch = (int) (inCentury - yearInCentury * DAYS_PER_4_YEARS) >>> 2;
        long year = 100 * century + yearInCentury - 400 + ((MARCH_TO_JANUARY - 1 - dayFromMarch) >>> 31);

        Words.putInt(text, at, (int) (Digits.spreadFours(year) | Digits.ZEROS));
        Words.putLong(text, at + Integer.BYTES, MONTHS_AND_DAYS[dayFromMarch]);
        return at + LENGTH;
    }
}
