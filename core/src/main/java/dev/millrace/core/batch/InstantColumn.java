package dev.millrace.core.batch;

/// Holds DateTime as seconds from the epoch and 0 to 999,999,999 nanoseconds. One `long` of nanoseconds would end in
/// 2262, short of the 9999-12-31 that tables use for "never".
public final class InstantColumn extends Column {
    private long[] seconds = new long[0];
    private int[] nanos = new int[0];

    public long[] seconds() {
        return seconds;
    }

    public int[] nanos() {
        return nanos;
    }

    @Override
    void move(int from, int[] rows, int count) {
        move(seconds, from, rows, count);
        move(nanos, from, rows, count);
    }

    @Override
    void shift(int from, int to, int length) {
        System.arraycopy(seconds, from, seconds, to, length);
        System.arraycopy(nanos, from, nanos, to, length);
    }

    @Override
    void gatherValues(Column source, int[] rows, int from, int to) {
        gather(((InstantColumn) source).seconds, seconds, rows, from, to);
        gather(((InstantColumn) source).nanos, nanos, rows, from, to);
    }

    @Override
    void allocate(int capacity) {
        seconds = new long[capacity];
        nanos = new int[capacity];
    }
}
