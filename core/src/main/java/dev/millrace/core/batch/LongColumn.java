package dev.millrace.core.batch;

/// Holds Bool (0 or 1), integers (UInt64 as its bits), Date (days from 1970-01-01), Time (nanoseconds from
/// midnight) and Decimal of up to 18 digits (unscaled).
public final class LongColumn extends Column {
    private long[] values = new long[0];

    public long[] values() {
        return values;
    }

    @Override
    void move(int from, int[] rows, int count) {
        move(values, from, rows, count);
    }

    @Override
    void shift(int from, int to, int length) {
        System.arraycopy(values, from, values, to, length);
    }

    @Override
    void gatherValues(Column source, int[] rows, int from, int to) {
        gather(((LongColumn) source).values, values, rows, from, to);
    }

    @Override
    void allocate(int capacity) {
        values = new long[capacity];
    }
}
