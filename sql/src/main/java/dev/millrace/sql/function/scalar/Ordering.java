package dev.millrace.sql.function.scalar;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Sql;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.Collectors;

/// Guards the functions that compare values against those that the two engines put in different orders.
final class Ordering {
    private Ordering() {}

    /// Refuses Enums, which DuckDB holds by name, and UUIDs, which ClickHouse orders by their second half.
    static void require(Call call, SqlType type) {
        switch (type.bare()) {
            case SqlType.Array(SqlType item) -> require(call, item);
            case SqlType.Tuple(List<SqlType> items) -> items.forEach(item -> require(call, item));
            default -> {
                if (Kind.ENUM.has(type) || Types.data(type) instanceof DataType.Uuid) {
                    throw call.error(
                            "cannot order values of type " + type.bare() + "; convert them to numbers or strings");
                }
            }
        }
    }

    /// The result, or a failure in the rows in which one of the values holds a NaN.
    static Value withoutNan(Call call, List<Value> values, Value result) {
        String test = anyNan(call, values);
        return test.isEmpty()
                ? result
                : call.sql(
                        result.type(),
                        "CASE WHEN $1 THEN $2 ELSE $3 END",
                        test,
                        Sql.failure(call.name() + " cannot compare a NaN; replace it with the help of isNaN"),
                        result);
    }

    /// Is empty if the types hold no floats.
    private static String anyNan(Call call, List<Value> values) {
        return values.stream()
                .map(value -> holdsNan(call, value))
                .filter(test -> !test.isEmpty())
                .collect(Collectors.joining(" OR "));
    }

    private static String holdsNan(Call call, Value value) {
        if (value.is(Kind.ARRAY)) {
            String item = call.context().newName("x");
            String test = holdsNan(call, Value.of(Types.item(value.type()), item));
            return test.isEmpty() ? test : Sql.fill("len(list_filter($1, lambda $2: $3)) > 0", value, item, test);
        }
        return value.is(Kind.TUPLE) ? anyNan(call, value.fields()) : value.is(Kind.FLOAT) ? "isnan(" + value + ")" : "";
    }
}
