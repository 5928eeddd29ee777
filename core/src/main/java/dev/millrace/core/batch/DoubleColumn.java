package dev.millrace.core.batch;

/// Holds Float64, and Float32 widened exactly.
public final class DoubleColumn extends Column {
    private double[] values = new double[0];

    public double[] values() {
        return values;
    }

    @Override
    void allocate(int capacity) {
        values = new double[capacity];
    }
}
