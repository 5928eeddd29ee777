package dev.millrace.sql.function;

import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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

    /// Applies an aggregate function that picks one of the values. DuckDB holds those as sort keys, in which -0 is 0,
    /// so each float travels with its sign.
    public static Value keptThrough(Context context, Value value, Function<Value, String> pick) {
        if (of(context, value).isEmpty()) {
            return Value.of(value.type(), pick.apply(value));
        }
        Value signed = mapFloats(context, value, value.type(), real -> Literals.tuple(after(context, List.of(real))));
        Value picked = Value.of(signed.type(), pick.apply(signed));
        Value restored = mapFloats(
                context,
                picked,
                value.type(),
                pair -> Value.of(
                        pair.field(0).type(),
                        Sql.fill("CASE WHEN $2 AND $1 = 0 THEN -abs($1) ELSE $1 END", pair.field(0), pair.field(1))));
        return Value.of(value.type(), Sql.fill("CASE WHEN $1 IS NOT NULL THEN $2 END", picked, restored));
    }

    /// Changes the parts of a value that stand where `shape` has floats.
    private static Value mapFloats(Context context, Value value, SqlType shape, UnaryOperator<Value> change) {
        if (Kind.ARRAY.has(shape)) {
            String variable = context.newName("x");
            Value item = Value.of(Types.item(value.type()), variable);
            return new Mapping(value.sql(), variable, mapFloats(context, item, Types.item(shape), change)).results();
        }
        if (Kind.TUPLE.has(shape)) {
            List<SqlType> items = Types.items(shape);
            return Literals.tuple(IntStream.range(0, items.size())
                    .mapToObj(index -> mapFloats(context, value.field(index), items.get(index), change))
                    .toList());
        }
        return Kind.FLOAT.has(shape) ? change.apply(value) : value;
    }

    /// The keys, and then their signs.
    public static List<Value> after(Context context, List<Value> keys) {
        return Stream.concat(keys.stream(), of(context, keys).stream()).toList();
    }
}
