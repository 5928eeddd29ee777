package dev.millrace.sql.function;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Constant values, and arrays and tuples of given items.
public final class Literals {
    public static final Value NULL = nullOf(Types.NULL);

    /// A Float64 with its spelling, which may say more.
    public record Real(double value, String text) {}

    private Literals() {}

    /// In the narrowest type that holds it. Beyond 64 bits that is Float64.
    public static Value integer(BigInteger value) {
        for (int bits = Byte.SIZE; bits <= Long.SIZE; bits *= 2) {
            var range = new DataType.Int(bits, value.signum() < 0);
            if (Types.holds(range, value)) {
                return integer(value, SqlType.of(range));
            }
        }
        return real(value.doubleValue(), value.toString());
    }

    public static Value integer(long value) {
        return integer(BigInteger.valueOf(value));
    }

    /// @param type an integer type that holds the value
    public static Value integer(BigInteger value, SqlType type) {
        return new Value(Sql.cast(value, type), type, null, value);
    }

    public static Value bool(boolean value) {
        return integer(value ? BigInteger.ONE : BigInteger.ZERO, SqlType.BOOL);
    }

    public static Value real(double value, String text) {
        return new Value("CAST('" + value + "' AS DOUBLE)", SqlType.FLOAT64, null, new Real(value, text));
    }

    public static Value string(String text) {
        return new Value(Sql.string(text), SqlType.STRING, null, text);
    }

    public static Value nullOf(SqlType type) {
        return Value.of(Types.nullable(type), Sql.cast("NULL", type));
    }

    /// @param items values of the type `item`
    public static Value array(SqlType item, List<Value> items) {
        var type = new SqlType.Array(item);
        return new Value(
                items.isEmpty() ? Sql.cast("[]", type) : "list_value(" + Sql.list(items) + ")", type, null, items);
    }

    public static Value tuple(List<Value> items) {
        String sql = IntStream.range(0, items.size())
                .mapToObj(i -> "f" + (i + 1) + " := " + items.get(i))
                .collect(Collectors.joining(", ", "struct_pack(", ")"));
        return new Value(sql, new SqlType.Tuple(items.stream().map(Value::type).toList()), null, items);
    }

    /// What ClickHouse puts where there is no value: zero, empty, 1970-01-01 or NULL.
    public static Value defaultOf(SqlType type) {
        if (type.isNullable() || Kind.NOTHING.has(type)) {
            return nullOf(type).as(type);
        }
        return switch (Kind.of(type)) {
            case ARRAY -> array(Types.item(type), List.of());
            case TUPLE ->
                tuple(Types.items(type).stream().map(Literals::defaultOf).toList());
            default -> Value.of(type, Sql.cast(Sql.string(defaultText(Types.data(type))), type));
        };
    }

    private static String defaultText(DataType data) {
        return switch (data) {
            case DataType.Text _, DataType.FixedText _, DataType.Binary _ -> "";
            case DataType.Json _ -> "{}";
            case DataType.Enumeration(Map<String, Integer> members) ->
                Collections.min(members.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
            case DataType.Date _, DataType.DateTime _ -> "1970-01-01";
            case DataType.Uuid _ -> new UUID(0, 0).toString();
            default -> "0";
        };
    }
}
