package dev.millrace.bench.shape;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/// A kind of table: its columns, and an endless supply of rows.
public interface Shape {
    /// Hands over one row on each call.
    @FunctionalInterface
    interface Rows {
        void next(Cells cells);
    }

    List<Column> columns();

    /// The rows depend on nothing but `random`.
    Rows rows(RandomGenerator random);

    /// The columns in ClickHouse's notation, which is also millrace's.
    default String schema() {
        return columns().stream().map(Column::declaration).collect(Collectors.joining(", "));
    }
}
