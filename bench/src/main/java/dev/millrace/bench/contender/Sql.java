package dev.millrace.bench.contender;

import dev.millrace.bench.shape.Shape;
import java.util.stream.Collectors;

/// The SQL that ClickHouse and DuckDB have in common.
final class Sql {
    private Sql() {}

    static String selectMaxima(Shape shape, String table) {
        return shape.columns().stream()
                .map(column -> "max(%s) AS %s".formatted(column.name(), column.name()))
                .collect(Collectors.joining(", ", "SELECT ", " FROM " + table));
    }
}
