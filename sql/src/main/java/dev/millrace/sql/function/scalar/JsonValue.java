package dev.millrace.sql.function.scalar;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.json.write.JsonEscapes;
import dev.millrace.formats.print.Replacer;
import dev.millrace.formats.value.BadValue;
import dev.millrace.sql.function.Spellings;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;

/// One value of a JSON document.
///
/// @param scalar a String, BigInteger, Double or Boolean; null for anything else
/// @param keys of an object, in order and with any repeats
/// @param items of an array, or the values of an object
record JsonValue(Type type, @Nullable Object scalar, List<String> keys, List<JsonValue> items) {
    /// The members of the Enum that `JSONType` gives.
    enum Type {
        NULL("Null", 0),
        STRING("String", '"'),
        ARRAY("Array", '['),
        BOOL("Bool", 'b'),
        DOUBLE("Double", 'd'),
        INT64("Int64", 'i'),
        UINT64("UInt64", 'u'),
        OBJECT("Object", '{');

        final String title;
        final int number;

        Type(String title, int number) {
            this.title = title;
            this.number = number;
        }
    }

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_PROPERTY_NAMES)
            .build();
    private static final ThreadLocal<Replacer> ESCAPES = ThreadLocal.withInitial(() -> JsonEscapes.of(true, true));

    /// Returns null unless the text is exactly one JSON value.
    static @Nullable JsonValue parse(byte[] text) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            JsonValue value = parser.nextToken() == null ? null : read(parser);
            return parser.nextToken() == null ? value : null;
        } catch (StreamConstraintsException _) {
            throw new BadValue("is nested too deeply, or has too long a name or number", null);
        } catch (JacksonException _) {
            return null;
        }
    }

    private static JsonValue read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT, START_ARRAY -> container(parser);
            case VALUE_STRING -> scalar(Type.STRING, whole(parser.getString()));
            case VALUE_NUMBER_INT -> integer(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> real(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> scalar(Type.BOOL, parser.getBooleanValue());
            default -> scalar(Type.NULL, null);
        };
    }

    private static JsonValue container(JsonParser parser) {
        var container = new JsonValue(
                parser.isExpectedStartObjectToken() ? Type.OBJECT : Type.ARRAY,
                null,
                new ArrayList<>(),
                new ArrayList<>());
        for (JsonToken token = parser.nextToken(); !token.isStructEnd(); token = parser.nextToken()) {
            if (token == JsonToken.PROPERTY_NAME) {
                container.keys.add(whole(parser.currentName()));
            } else {
                container.items.add(read(parser));
            }
        }
        return container;
    }

    private static String whole(String text) {
        if (text.codePoints().anyMatch(point -> Character.getType(point) == Character.SURROGATE)) {
            throw new BadValue("escapes half of a character", null);
        }
        return text;
    }

    /// ClickHouse would take the whole document for invalid, and so give defaults for all its values.
    private static JsonValue integer(BigInteger value) {
        if (value.bitLength() > (value.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
            throw new BadValue("holds an integer beyond 64 bits", "write it as a string");
        }
        return scalar(value.bitLength() < Long.SIZE ? Type.INT64 : Type.UINT64, value);
    }

    private static JsonValue real(double value) {
        if (Double.isInfinite(value)) {
            throw new BadValue("holds a number beyond Float64", "write it as a string");
        }
        return scalar(Type.DOUBLE, value);
    }

    private static JsonValue scalar(Type type, @Nullable Object value) {
        return new JsonValue(type, value, List.of(), List.of());
    }

    /// The first value under a key, or null.
    @Nullable
    JsonValue member(String key) {
        return item(keys.indexOf(key) + 1L);
    }

    /// Counts from 1, or backwards from -1. Returns null outside the value.
    @Nullable
    JsonValue item(long place) {
        long index = place < 0 ? items.size() + place : place - 1;
        return index >= 0 && index < items.size() ? items.get((int) index) : null;
    }

    /// As ClickHouse writes it anew: without white space, and with numbers in their shortest form.
    String text() {
        return switch (type) {
            case STRING -> quoted(String.valueOf(scalar));
            case DOUBLE -> spelled((Double) requireNonNull(scalar));
            case ARRAY -> items.stream().map(JsonValue::text).collect(Collectors.joining(",", "[", "]"));
            case OBJECT ->
                IntStream.range(0, items.size())
                        .mapToObj(i -> quoted(keys.get(i)) + ":" + items.get(i).text())
                        .collect(Collectors.joining(",", "{", "}"));
            default -> String.valueOf(scalar);
        };
    }

    private static String quoted(String text) {
        return '"' + ESCAPES.get().replace(text) + '"';
    }

    private static String spelled(double value) {
        var column = (DoubleColumn) Column.of(DataType.FLOAT64);
        column.reset(1);
        column.values()[0] = value;
        return Spellings.of(DataType.FLOAT64, column, 0);
    }
}
