package dev.millrace.formats.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.PowersOfTen;
import java.util.List;
import java.util.Locale;

/// A cursor over the parts of a date or time, in every accepted spelling. Each method throws [BadValue].
final class TemporalText {
    static final int NO_OFFSET = Integer.MIN_VALUE;

    private static final int NANO_DIGITS = 9;
    private static final int COMPACT_DATE_DIGITS = 8;
    private static final int MAX_OFFSET_HOURS = 18;

    private static final int HALF_DAY = 12 * 3600;
    private static final int SHORT_MONTH_LETTERS = 3;
    private static final List<String> MONTHS =
            List.of("january february march april may june july august september october november december".split(" "));

    private final Notation.DateOrder order;
    private final String kind;
    private final String example;
    private byte[] data = new byte[0];
    private int position;
    private int end;

    /// @param kind and `example` describe the value in messages
    TemporalText(String kind, String example, Notation.DateOrder order) {
        this.order = order;
        this.kind = kind;
        this.example = example;
    }

    void reset(byte[] text, int start, int limit) {
        data = text;
        position = start;
        end = limit;
    }

    boolean atEnd() {
        return position == end;
    }

    void requireEnd() {
        require(atEnd());
    }

    int digitsAhead() {
        return Digits.skip(data, position, end) - position;
    }

    boolean accept(char expected) {
        boolean found = position < end && data[position] == expected;
        position += found ? 1 : 0;
        return found;
    }

    long digits(int count) {
        require(count <= end - position);
        long value = Digits.parse(data, position, position + count);
        require(value >= 0);
        position += count;
        return value;
    }

    /// Reads `2024-01-31`, `2024/1/31`, `2024.01.31`, `20240131`, or a date that ends in its year, as an epoch day.
    int date() {
        int usual = end - position >= IsoText.DATE_BYTES ? IsoText.epochDay(data, position) : IsoText.UNUSUAL;
        if (usual != IsoText.UNUSUAL) {
            position += IsoText.DATE_BYTES;
            return usual;
        }
        int leading = digitsAhead();
        if (leading <= 2) {
            return leading == 0 ? dateAfterMonthName() : dateWithYearLast();
        }
        int year = (int) digits(4);
        if (leading == COMPACT_DATE_DIGITS) {
            return day(year, (int) digits(2), (int) digits(2));
        }
        require(position < end && "-/.".indexOf(data[position]) >= 0);
        char separator = (char) data[position++];
        int month = oneOrTwoDigits();
        require(accept(separator));
        return day(year, month, oneOrTwoDigits());
    }

    /// Reads `31/01/2024` or `1/31/2024` by the order, and `31 Jan 2024` or `31-Jan-2024`.
    private int dateWithYearLast() {
        int first = oneOrTwoDigits();
        require(position < end && "-/. ".indexOf(data[position]) >= 0);
        char separator = (char) data[position++];
        boolean named = digitsAhead() == 0;
        if (!named && order == Notation.DateOrder.YEAR_FIRST) {
            throw new BadValue(
                    "does not start with a four-digit year, so the order of day and month is not certain",
                    "write it as " + example);
        }
        int second = named ? monthName() : oneOrTwoDigits();
        require(accept(separator) && (named || separator != ' '));
        int year = (int) digits(4);
        return named || order == Notation.DateOrder.DAY_FIRST ? day(year, second, first) : day(year, first, second);
    }

    /// Reads `Jan 31, 2024` or `January 31 2024`.
    private int dateAfterMonthName() {
        int month = monthName();
        require(accept(' '));
        int dayOfMonth = oneOrTwoDigits();
        accept(',');
        require(accept(' '));
        return day((int) digits(4), month, dayOfMonth);
    }

    private int monthName() {
        int start = position;
        while (position < end && data[position] >= 'A') {
            position++;
        }
        String name = new String(data, start, position - start, ISO_8859_1).toLowerCase(Locale.ROOT);
        int month = 0;
        while (month < MONTHS.size() && !MONTHS.get(month).startsWith(name)) {
            month++;
        }
        require(name.length() >= SHORT_MONTH_LETTERS && month < MONTHS.size());
        return month + 1;
    }

    /// Reads an optional `AM` or `PM`, and returns what it makes of the seconds from midnight.
    int onTwelveHourClock(int seconds) {
        int letter = position < end && data[position] == ' ' ? position + 1 : position;
        if (end - letter < 2 || (data[letter + 1] | ' ') != 'm') {
            return seconds;
        }
        boolean afternoon = (data[letter] | ' ') == 'p';
        require((afternoon || (data[letter] | ' ') == 'a') && seconds >= 3600 && seconds < HALF_DAY + 3600);
        position = letter + 2;
        return seconds % HALF_DAY + (afternoon ? HALF_DAY : 0);
    }

    private static int day(int year, int month, int dayOfMonth) {
        int day = EpochDays.of(year, month, dayOfMonth);
        if (day == EpochDays.NO_SUCH_DAY) {
            throw new BadValue("names a day that does not exist", null);
        }
        return day;
    }

    /// Reads `9:05` or `09:05:30` as seconds from midnight.
    int time() {
        int usual = end - position >= IsoText.TIME_BYTES ? IsoText.secondOfDay(data, position) : IsoText.UNUSUAL;
        if (usual != IsoText.UNUSUAL) {
            position += IsoText.TIME_BYTES;
            return usual;
        }
        int hour = oneOrTwoDigits();
        require(accept(':'));
        int minute = (int) digits(2);
        boolean hasSeconds = accept(':');
        int second = hasSeconds ? (int) digits(2) : 0;
        if (hour > 23 || minute > 59 || second > 59) {
            throw new BadValue("names a time of day that does not exist", null);
        }
        // "10:30.5" could be minutes and seconds.
        require(hasSeconds || !accept('.'));
        return hour * 3600 + minute * 60 + second;
    }

    /// Reads an optional fraction of a second as nanoseconds.
    int fraction() {
        if (!accept('.')) {
            return 0;
        }
        int count = digitsAhead();
        require(count > 0);
        int kept = Math.min(count, NANO_DIGITS);
        int nanos = (int) (digits(kept) * PowersOfTen.of(NANO_DIGITS - kept));
        for (int dropped = kept; dropped < count; dropped++) {
            if (!accept('0')) {
                throw new BadValue("is finer than a nanosecond", null);
            }
        }
        return nanos;
    }

    /// Refuses nanoseconds that a type with `precision` digits after the second would have to round.
    static void requirePrecision(int nanos, int precision, DataType type) {
        if (nanos != 0 && nanos % (int) PowersOfTen.of(NANO_DIGITS - precision) != 0) {
            throw new BadValue(
                    "has more digits after the second than " + type + " holds", "declare a higher precision");
        }
    }

    /// Reads `Z`, `UTC`, `+09`, `+0900` or `+09:00` as seconds ahead of UTC, or returns [#NO_OFFSET] at the end.
    int offset() {
        if (atEnd()) {
            return NO_OFFSET;
        }
        accept(' ');
        if (accept('Z') || accept('z')) {
            return 0;
        }
        if (accept('U')) {
            require(accept('T') && accept('C'));
            return 0;
        }
        boolean behind = accept('-');
        require(behind || accept('+'));
        long hours = digits(2);
        long minutes = accept(':') || !atEnd() ? digits(2) : 0;
        long seconds = accept(':') ? digits(2) : 0;
        require(hours <= MAX_OFFSET_HOURS && minutes < 60 && seconds < 60);
        int offset = (int) (hours * 3600 + minutes * 60 + seconds);
        return behind ? -offset : offset;
    }

    private int oneOrTwoDigits() {
        int count = digitsAhead();
        require(count == 1 || count == 2);
        return (int) digits(count);
    }

    void require(boolean holds) {
        if (!holds) {
            throw new BadValue("is not " + kind, "write it as " + example);
        }
    }
}
