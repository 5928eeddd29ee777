package dev.millrace.sql.function;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.type.Kind;
import java.util.List;
import dev.millrace.sql.type.SqlType;
import java.util.stream.Stream;
import dev.millrace.sql.type.Types;

/// Puts values in ClickHouse's order.
public final class SortKeys {
    private SortKeys() {}

    /// A value that DuckDB orders as ClickHouse orders this one: an Enum by its number, a UUID by its second half first.
    public static Value comparable(Context context, Value value) {
        if (value.is(Kind.ENUM)) {
            return Conversions.numberOf(value);
        }
        if (value.is(Kind.TUPLE)) {
            List<Value> keys = value.fields().stream().map(item -> comparable(context, item)).toList();
            return keys.equals(value.fields()) ? value : Literals.tuple(keys);
        }
        if (value.is(Kind.ARRAY)) {
            String variable = context.newName("x");
            Value key = comparable(context, Value.of(Types.item(value.type()), variable));
            return key.sql().equals(variable) ? value : new Mapping(value.sql(), variable, key).results();
        }
        boolean uuid = Types.data(value.type()).equals(DataType.UUID);
        return uuid ? Value.of(Types.nullableIf(value.type().isNullable(), SqlType.STRING), Sql.fill("right(CAST($1 AS VARCHAR), 17) || left(CAST($1 AS VARCHAR), 18)", value)) : value;
    }

    /// The items of an `ORDER BY` for one key. NaN stands between the numbers and NULL.
    public static Stream<String> of(Context context, Value key, boolean descending, boolean nullsFirst) {
        if (key.is(Kind.TUPLE)) {
            return key.fields().stream().flatMap(item -> of(context, item, descending, nullsFirst));
        }
        // To DuckDB NaN is the greatest float, and it stays so when negated.
        boolean mirrored = key.is(Kind.FLOAT) && descending != nullsFirst;
        String sql = key.constant() instanceof String ? Sql.cast(key, key.type()) : comparable(context, key).sql();
        return Stream.of((mirrored ? "-" : "") + sql + (descending != mirrored ? " DESC" : "") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST"));
    }
}
