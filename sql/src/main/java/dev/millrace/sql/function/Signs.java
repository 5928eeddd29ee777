package dev.millrace.sql.function;

import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.stream.Stream;

/// As keys of groups, sets and joins, ClickHouse tells floats apart by their bits, so that 0 and -0 differ. To DuckDB
/// they are one key, unless their signs are keys too.
public final class Signs {
    private Signs() {}

    /// The further keys that these need, which are none unless they hold floats.
    public static List<Value> of(Context context, List<Value> keys) {
        return keys.stream().flatMap(key -> of(context, key).stream()).toList();
    }

    private static List<Value> of(Context context, Value key) {
        if (key.is(Kind.ARRAY)) {
            String variable = context.newName("x");
            return of(context, Value.of(Types.item(key.type()), variable)).stream()
                    .map(sign -> new Mapping(key.sql(), variable, sign).results())
                    .toList();
        }
        if (key.is(Kind.TUPLE)) {
            return of(context, key.fields());
        }
        return key.is(Kind.FLOAT) ? List.of(Value.of(SqlType.BOOL, "signbit(" + key + ")")) : List.of();
    }

    /// The keys, and then their signs.
    public static List<Value> after(Context context, List<Value> keys) {
        return Stream.concat(keys.stream(), of(context, keys).stream()).toList();
    }
}
