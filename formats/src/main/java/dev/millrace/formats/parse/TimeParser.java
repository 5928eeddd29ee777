package dev.millrace.formats.parse;

import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;

/// Reads times of day.
final class TimeParser extends ValueParser {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private final DataType.Time type;
    private final LongColumn column;
    private final TemporalText text = new TemporalText("a time of day", "hh:mm:ss", Notation.DateOrder.YEAR_FIRST);

    TimeParser(DataType.Time type, LongColumn column) {
        this.type = type;
        this.column = column;
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        text.reset(data, start, end);
        int seconds = text.time();
        int nanos = text.fraction();
        text.requireEnd();
        TemporalText.requirePrecision(nanos, type.precision(), type);
        column.values()[row] = seconds * NANOS_PER_SECOND + nanos;
    }
}
