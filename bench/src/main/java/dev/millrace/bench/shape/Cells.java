package dev.millrace.bench.shape;

import java.time.ZoneOffset;

/// Receives the values of a row, from left to right.
public interface Cells {
    void integer(long value);

    void floating(double value);

    void date(long epochDay);

    /// The value must have no more precision than its column.
    void timestamp(long epochMicros);

    void timestamp(long epochMicros, ZoneOffset offset);

    void text(String value);

    void absent();
}
