package dev.millrace.core.batch;

import dev.millrace.core.bytes.Words;

/// Holds String, FixedString, Enum (its name), Binary and JSON as spans of one array, which is often the input itself.
public final class BytesColumn extends Column {
    private byte[] data = new byte[Words.PADDING];
    private int[] starts = new int[0];
    private int[] ends = new int[0];

    public byte[] data() {
        return data;
    }

    /// Sets the array that the spans point into. It must run at least [Words#PADDING] bytes past every span.
    public void setData(byte[] padded) {
        data = padded;
    }

    public int[] starts() {
        return starts;
    }

    /// The exclusive end of each value.
    public int[] ends() {
        return ends;
    }

    @Override
    void move(int from, int[] rows, int count) {
        move(starts, from, rows, count);
        move(ends, from, rows, count);
    }

    @Override
    void shift(int from, int to, int length) {
        System.arraycopy(starts, from, starts, to, length);
        System.arraycopy(ends, from, ends, to, length);
    }

    @Override
    void gatherValues(Column source, int[] rows, int from, int to) {
        var spans = (BytesColumn) source;
        data = spans.data;
        gather(spans.starts, starts, rows, from, to);
        gather(spans.ends, ends, rows, from, to);
    }

    @Override
    void allocate(int capacity) {
        starts = new int[capacity];
        ends = new int[capacity];
    }
}
