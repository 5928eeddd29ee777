package dev.millrace.formats.parse;

import dev.millrace.core.batch.LongColumn;
import dev.millrace.formats.value.BadValue;

/// Reads days. The year comes first, since `01/02/2024` has two readings.
final class DateParser extends ValueParser {
    private final LongColumn column;
    private final TemporalText text = new TemporalText("a date", "YYYY-MM-DD");

    DateParser(LongColumn column) {
        this.column = column;
    }

    @Override
    public int parseUsual(Spans spans, int from, int to) {
        long[] values = column.values();
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int start = spans.starts()[index];
            int day = IsoText.epochDay(spans.data(), start);
            if (day == IsoText.UNUSUAL || spans.ends()[index] - start != IsoText.DATE_BYTES) {
                return row;
            }
            values[row] = day;
        }
        return to;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        text.reset(data, start, end);
        column.values()[row] = text.date();
        // Spreadsheets add midnight to a date, which loses nothing.
        if ((text.accept(' ') || text.accept('T')) && (text.time() != 0 || text.fraction() != 0)) {
            throw new BadValue("has a time of day, which a Date cannot hold", "declare it as DateTime");
        }
        text.requireEnd();
    }
}
