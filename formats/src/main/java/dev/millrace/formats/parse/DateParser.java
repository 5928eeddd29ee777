package dev.millrace.formats.parse;

import dev.millrace.core.batch.LongColumn;
import dev.millrace.formats.value.BadValue;

/// Reads days. `01/02/2024` has two readings, so it takes an order.
final class DateParser extends ValueParser {
    private final LongColumn column;
    private final TemporalText text;

    DateParser(LongColumn column, Notation.DateOrder order) {
        this.text = new TemporalText("a date", "YYYY-MM-DD", order);
        this.column = column;
    }

    @Override
    public int parseUsual(Spans spans, int from, int to) {
        long[] values = column.values();
        int limit = load(spans, values, from, to);
        place(values, from, limit);
        return lookUp(values, from, limit);
    }

    private static int load(Spans spans, long[] values, int from, int to) {
        byte[] data = spans.data();
        int[] starts = spans.starts();
        int[] ends = spans.ends();
        for (int row = from, index = spans.index(from); row < to; row++, index += spans.stride()) {
            int start = starts[index];
            if (ends[index] - start != IsoText.DATE_BYTES || !IsoText.hasDateSeparators(data, start)) {
                return row;
            }
            values[row] = IsoText.dateDigits(data, start);
        }
        return to;
    }

    private static void place(long[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            values[row] = IsoText.place(values[row]);
        }
    }

    private static int lookUp(long[] values, int from, int to) {
        for (int row = from; row < to; row++) {
            int day = IsoText.dayAt(values[row]);
            if (day == IsoText.UNUSUAL) {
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
