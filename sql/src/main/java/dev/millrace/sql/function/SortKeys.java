package dev.millrace.sql.function;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.Stream;

/// Puts values in ClickHouse's order.
public final class SortKeys {
    private SortKeys() {}

    /// A value that DuckDB orders as ClickHouse orders this one: an Enum by its number, a UUID by its second half
    /// first.
    public static Value comparable(Context context, Value value) {
        return comparable(context, value, false);
    }

    /// @param missingLeast whether NULL and NaN within an array or a tuple are less than other values, and not greater
    public static Value comparable(Context context, Value value, boolean missingLeast) {
        if (value.is(Kind.ENUM)) {
            return Conversions.numberOf(value);
        }
        if (value.is(Kind.TUPLE)) {
            List<Value> keys = value.fields().stream()
                    .map(item -> item(context, item, missingLeast))
                    .toList();
            return keys.equals(value.fields()) ? value : Literals.tuple(keys);
        }
        if (value.is(Kind.ARRAY)) {
            String variable = context.newName("x");
            Value key = item(context, Value.of(Types.item(value.type()), variable), missingLeast);
            return key.sql().equals(variable) ? value : new Mapping(value.sql(), variable, key).results();
        }
        boolean uuid = Types.data(value.type()).equals(DataType.UUID);
        return uuid
                ? Value.of(
                        Types.nullableIf(value.type().isNullable(), SqlType.STRING),
                        Sql.fill("right(CAST($1 AS VARCHAR), 17) || left(CAST($1 AS VARCHAR), 18)", value))
                : value;
    }

    private static Value item(Context context, Value item, boolean missingLeast) {
        Value key = comparable(context, item, missingLeast);
        if (!missingLeast || !(item.type().isNullable() || item.is(Kind.FLOAT))) {
            return key;
        }
        String rank = Sql.fill(
                item.is(Kind.FLOAT)
                        ? "CASE WHEN $1 IS NULL THEN 0 WHEN isnan($1) THEN 1 ELSE 2 END"
                        : "CASE WHEN $1 IS NULL THEN 0 ELSE 2 END",
                item);
        return Literals.tuple(List.of(Value.of(Types.INT32, rank), key));
    }

    /// A key that sorts alike but is not the column itself, which DuckDB would restore from its sort key with 0 for -0.
    public static Value detached(Context context, Value key) {
        if (key.is(Kind.FLOAT)) {
            return Value.of(key.type(), key + " + 0");
        }
        return Signs.of(context, List.of(key)).isEmpty() ? key : Literals.tuple(List.of(key));
    }

    /// The items of an `ORDER BY` for one key. NaN stands between the numbers and NULL.
    public static Stream<String> of(Context context, Value key, boolean descending, boolean nullsFirst) {
        if (key.is(Kind.TUPLE)) {
            return key.fields().stream().flatMap(item -> of(context, item, descending, nullsFirst));
        }
        // To DuckDB NaN is the greatest float, and it stays so when negated.
        boolean mirrored = key.is(Kind.FLOAT) && descending != nullsFirst;
        String sql = key.constant() instanceof String
                ? Sql.cast(key, key.type())
                : detached(context, comparable(context, key, descending != nullsFirst))
                        .sql();
        return Stream.of((mirrored ? "-" : "")
                + sql
                + (descending != mirrored ? " DESC" : "")
                + (nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
    }
}
