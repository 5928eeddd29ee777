package dev.millrace.sql.query;

import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.SqlType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// A query in DuckDB's SQL, whose columns are `c0`, `c1`, ...
record Plan(String sql, List<String> names, List<SqlType> types, Order order) {
    /// The order in which rows come.
    enum Order {
        /// That of their source.
        KEPT,
        /// That of an `ORDER BY`.
        SORTED,
        ANY
    }

    List<Value> columns() {
        return IntStream.range(0, types.size())
                .mapToObj(i -> Value.of(types.get(i), "c" + i))
                .toList();
    }

    /// The same rows with other columns, which are computed from [#columns].
    Plan selecting(List<Value> values) {
        boolean same = Sql.list(values).equals(Sql.list(columns()));
        return new Plan(same ? sql : "SELECT " + items(values) + " FROM (" + sql + ")", names, typesOf(values), order);
    }

    static String items(List<Value> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) + " AS c" + i)
                .collect(Collectors.joining(", "));
    }

    static List<SqlType> typesOf(List<Value> values) {
        return values.stream().map(Value::type).toList();
    }
}
