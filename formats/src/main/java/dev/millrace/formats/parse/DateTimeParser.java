package dev.millrace.formats.parse;

import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.EpochDays;
import dev.millrace.formats.value.ZoneOffsets;

/// Reads a date with an optional time and offset, or a Unix time in seconds or milliseconds.
final class DateTimeParser extends ValueParser {
    private static final int MILLIS_DIGITS = 13;

    private final DataType.DateTime type;
    private final InstantColumn column;
    private final ZoneOffsets zone;
    private final boolean takesInstants;
    private final TemporalText text;

    /// @param takesInstants whether a text may name an instant by itself, with an offset or as a Unix time
    DateTimeParser(DataType.DateTime type, InstantColumn column, boolean takesInstants, Notation.DateOrder order) {
        this.text = new TemporalText("a date and time", "YYYY-MM-DD hh:mm:ss", order);
        this.takesInstants = takesInstants;
        this.type = type;
        this.column = column;
        this.zone = new ZoneOffsets(type.zone());
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        text.reset(data, start, end);
        int leading = takesInstants ? text.digitsAhead() : 0;
        // Shorter numbers could be years or compact dates.
        if (leading == 9 || leading == 10) {
            store(text.digits(leading), text.fraction(), row);
        } else if (leading == MILLIS_DIGITS) {
            store(text.digits(MILLIS_DIGITS - 3), (int) text.digits(3) * 1_000_000, row);
        } else {
            parseCalendar(row);
        }
    }

    private void parseCalendar(int row) {
        long wallSeconds = (long) text.date() * EpochDays.SECONDS_PER_DAY;
        int nanos = 0;
        if (!text.atEnd()) {
            text.require(text.accept(' ') || text.accept('T'));
            int time = text.time();
            nanos = text.fraction();
            wallSeconds += text.onTwelveHourClock(time);
        }
        int offset = text.offset();
        if (!takesInstants && offset != TemporalText.NO_OFFSET) {
            throw new BadValue("has an offset from UTC, which a local time cannot hold", "read it as an instant");
        }
        store(offset == TemporalText.NO_OFFSET ? zone.toEpochSecond(wallSeconds) : wallSeconds - offset, nanos, row);
    }

    private void store(long seconds, int nanos, int row) {
        text.requireEnd();
        TemporalText.requirePrecision(nanos, type.precision(), type);
        column.seconds()[row] = seconds;
        column.nanos()[row] = nanos;
    }
}
