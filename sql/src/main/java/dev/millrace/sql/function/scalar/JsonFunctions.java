package dev.millrace.sql.function.scalar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.type.DataType;
import dev.millrace.sql.function.Call;
import dev.millrace.sql.function.Library;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Row;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Parser;
import dev.millrace.sql.type.Kind;
import dev.millrace.sql.type.SqlType;
import dev.millrace.sql.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads JSON text along a path of keys and places. Where the text is not JSON, the path leads nowhere or the value has
/// another type, the result is the default of its type.
final class JsonFunctions {
    private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
    private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?inf(inity)?");

    /// Gives null for the default.
    private interface Reading {
        @Nullable
        Object of(JsonValue value);
    }

    private JsonFunctions() {}

    static void define(Library library) {
        library.define("isValidJSON", 1, call -> read(call, 1, SqlType.UINT8, _ -> 1));
        reader(library, "JSONHas", SqlType.UINT8, _ -> 1);
        reader(library, "JSONLength", SqlType.UINT64, value -> value.items().size());
        reader(library, "JSONExtractString", SqlType.STRING, JsonFunctions::string);
        reader(library, "JSONExtractInt", SqlType.INT64, value -> integer(value, SqlType.INT64));
        reader(library, "JSONExtractUInt", SqlType.UINT64, value -> integer(value, SqlType.UINT64));
        reader(library, "JSONExtractFloat", SqlType.FLOAT64, JsonFunctions::real);
        reader(library, "JSONExtractBool", SqlType.UINT8, JsonFunctions::bool);
        reader(library, "JSONExtractRaw", SqlType.STRING, JsonValue::text);
        library.define("JSONType", 1, Library.MANY, JsonFunctions::type);
        library.define("JSONExtractKeys", 1, Library.MANY, call -> strings(call, JsonValue::keys));
        library.define(
                "JSONExtractArrayRaw",
                1,
                Library.MANY,
                call -> strings(
                        call,
                        value -> value.type() == JsonValue.Type.ARRAY
                                ? value.items().stream().map(JsonValue::text).toList()
                                : List.of()));
        library.define("JSONExtract", 2, Library.MANY, JsonFunctions::extract);
    }

    private static void reader(Library library, String name, SqlType type, Reading reading) {
        library.define(name, 1, Library.MANY, call -> read(call, call.count(), type, reading));
    }

    /// @param end the number of arguments that are the text and the path
    private static Value read(Call call, int end, SqlType type, Reading reading) {
        List<Value> values = new ArrayList<>(List.of(call.argument(0, Kind.STRING)));
        for (int step = 1; step < end; step++) {
            values.add(
                    call.argument(step, Kind.STRING, Kind.INTEGER).is(Kind.STRING)
                            ? call.argument(step)
                            : call.int64(step));
        }
        List<Boolean> isKey =
                values.stream().map(value -> value.is(Kind.STRING)).toList();
        Row.Formula formula = row -> {
            JsonValue value = JsonValue.parse(row.bytes(0));
            for (int step = 1; step < end && value != null; step++) {
                value = isKey.get(step) ? value.member(row.text(step)) : value.item(row.integer(step));
            }
            return value == null ? null : reading.of(value);
        };
        Value found = call.java(type, formula, values.toArray(Value[]::new));
        return type.isNullable() ? found : call.sql(type, "coalesce($1, $2)", found, Literals.defaultOf(type));
    }

    private static Value type(Call call) {
        Map<String, Integer> members = new LinkedHashMap<>();
        Stream.of(JsonValue.Type.values()).forEach(type -> members.put(type.title, type.number));
        Value name = read(call, call.count(), Types.nullable(SqlType.STRING), value -> value.type().title);
        return call.sql(SqlType.of(new DataType.Enumeration(members)), "coalesce($1, 'Null')", name);
    }

    /// A routine gives no lists, so the strings travel in hexadecimal, each followed by a comma.
    private static Value strings(Call call, Function<JsonValue, List<String>> reading) {
        Value joined = read(
                call,
                call.count(),
                SqlType.STRING,
                value -> reading.apply(value).stream()
                        .map(text -> HexFormat.of().formatHex(text.getBytes(UTF_8)) + ",")
                        .collect(Collectors.joining()));
        return call.sql(
                SearchFunctions.STRINGS,
                "list_transform(array_pop_back(string_split($1, ',')), lambda $2: decode(unhex($2)))",
                joined,
                call.context().newName("x"));
    }

    private static Value extract(Call call) {
        int last = call.count() - 1;
        SqlType type = Parser.type(call.constantString(last));
        SqlType bare = type.bare();
        Reading reading;
        if (bare.equals(SqlType.STRING)) {
            reading = JsonFunctions::string;
        } else if (bare.equals(SqlType.BOOL)) {
            reading = value -> {
                BigInteger whole = integer(value, bare);
                return whole == null ? null : whole.signum();
            };
        } else if (bare.equals(SqlType.FLOAT64)) {
            reading = JsonFunctions::real;
        } else if (Kind.INTEGER.has(bare)) {
            reading = value -> integer(value, bare);
        } else {
            throw call.error("does not support the type " + type
                    + "; extract a String, an integer, Float64 or Bool, and convert that");
        }
        return read(
                call,
                last,
                type,
                value -> value.scalar() instanceof Boolean flag && Kind.NUMBER.has(bare)
                        ? asNumber(flag, bare)
                        : reading.of(value));
    }

    private static Object asNumber(boolean flag, SqlType type) {
        return Kind.FLOAT.has(type) ? (Object) (flag ? 1.0 : 0.0) : (Object) flag;
    }

    private static @Nullable String string(JsonValue value) {
        return value.type() == JsonValue.Type.NULL ? null : value.scalar() instanceof String text ? text : value.text();
    }

    private static @Nullable Boolean bool(JsonValue value) {
        return value.scalar() instanceof BigInteger whole
                ? Boolean.valueOf(whole.signum() != 0)
                : value.scalar() instanceof Boolean flag ? flag : null;
    }

    private static @Nullable Double real(JsonValue value) {
        return switch (value.scalar()) {
            case Number number -> number.doubleValue();
            case String text when ConversionFunctions.DECIMAL_TEXT.matcher(text).matches() -> Double.parseDouble(text);
            case String text
            when INFINITY.matcher(text).matches() ->
                text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            case String text when text.equalsIgnoreCase("nan") -> Double.NaN;
            case null, default -> null;
        };
    }

    private static @Nullable BigInteger integer(JsonValue value, SqlType type) {
        BigInteger whole = switch (value.scalar()) {
            case BigInteger given -> given;
            case String text when INTEGER.matcher(text).matches() -> new BigInteger(text);
            case null, default -> cut(real(value), type);
        };
        return whole != null && Types.holds(Types.range(type), whole) ? whole : null;
    }

    private static @Nullable BigInteger cut(@Nullable Double real, SqlType type) {
        if (real == null || !Double.isFinite(real)) {
            return null;
        }
        var exact = new BigDecimal(real);
        return Types.holds(Types.range(type), exact.setScale(0, RoundingMode.UP).toBigInteger())
                ? exact.toBigInteger()
                : null;
    }
}
