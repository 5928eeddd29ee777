package dev.millrace.core.batch;

/// Holds UUID, and Decimal of over 18 digits (unscaled, in two's complement), as two halves.
public final class Int128Column extends Column {
    private long[] highs = new long[0];
    private long[] lows = new long[0];

    public long[] highs() {
        return highs;
    }

    public long[] lows() {
        return lows;
    }

    @Override
    void move(int from, int[] rows, int count) {
        move(highs, from, rows, count);
        move(lows, from, rows, count);
    }

    @Override
    void shift(int from, int to, int length) {
        System.arraycopy(highs, from, highs, to, length);
        System.arraycopy(lows, from, lows, to, length);
    }

    @Override
    void gatherValues(Column source, int[] rows, int from, int to) {
        gather(((Int128Column) source).highs, highs, rows, from, to);
        gather(((Int128Column) source).lows, lows, rows, from, to);
    }

    @Override
    void allocate(int capacity) {
        highs = new long[capacity];
        lows = new long[capacity];
    }
}
