package dev.millrace.core.batch;

/// Holds Float64, and Float32 widened exactly.
public final class DoubleColumn extends Column {
    private double[] values = new double[0];

    public double[] values() {
        return values;
    }

    @Override
    void move(int from, int[] rows, int count) {
        for (int i = count - 1; i >= 0; i--) {
            values[rows[i]] = values[from + i];
        }
    }

    @Override
    void shift(int from, int to, int length) {
        System.arraycopy(values, from, values, to, length);
    }

    @Override
    void gatherValues(Column source, int[] rows, int from, int to) {
        double[] all = ((DoubleColumn) source).values;
        for (int i = from; i < to; i++) {
            values[i - from] = all[rows[i]];
        }
    }

    @Override
    void allocate(int capacity) {
        values = new double[capacity];
    }
}
