package dev.millrace.formats.avro.read;

import dev.millrace.core.error.Messages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/// Turns the JSON of a schema into types.
final class SchemaJson {
    private static final JsonFactory JSON = new JsonFactory();

    /// By full name.
    private final Map<String, AvroType> named = new HashMap<>();

    private SchemaJson() {}

    static AvroType parse(byte[] text) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            return new SchemaJson().type(tree(parser), "");
        } catch (JacksonException _) {
            throw Flaw.damage("its schema is not JSON");
        }
    }

    /// Gives maps, lists, strings and integers; any other value is its token.
    private static Object tree(JsonParser parser) {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> members = new HashMap<>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                parser.nextToken();
                members.put(key, tree(parser));
            }
            return members;
        }
        if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(tree(parser));
            }
            return items;
        }
        if (token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() == JsonParser.NumberType.INT) {
            return parser.getIntValue();
        }
        return token == JsonToken.VALUE_STRING ? parser.getString() : String.valueOf(token);
    }

    private AvroType type(@Nullable Object json, String namespace) {
        if (json instanceof List<?> branches) {
            var union = new AvroType(AvroType.Kind.UNION, Map.of());
            branches.forEach(branch -> union.parts.add(type(branch, namespace)));
            return union;
        }
        Map<?, ?> members = json instanceof Map<?, ?> map ? map : Map.of("type", as(String.class, json));
        Object declared = members.get("type");
        return declared instanceof String
                ? type(as(String.class, declared), members, namespace)
                : type(declared, namespace);
    }

    private AvroType type(String name, Map<?, ?> members, String namespace) {
        return switch (name) {
            case "null", "boolean", "int", "long", "float", "double", "bytes", "string" -> plain(name, members);
            case "array", "map" -> {
                AvroType type = plain(name, members);
                type.parts.add(type(members.get(name.equals("map") ? "values" : "items"), namespace));
                yield type;
            }
            case "record", "enum", "fixed" -> define(plain(name, members), namespace);
            default -> {
                AvroType known = named.getOrDefault(fullName(name, namespace), named.get(name));
                if (known == null) {
                    throw Flaw.damage("its schema does not define the type " + Messages.quote(name));
                }
                yield known;
            }
        };
    }

    private static AvroType plain(String kind, Map<?, ?> members) {
        return new AvroType(AvroType.Kind.valueOf(kind.toUpperCase(Locale.ROOT)), members);
    }

    private AvroType define(AvroType type, String enclosing) {
        String name = fullName(
                as(String.class, type.attributes.get("name")),
                type.attributes.get("namespace") instanceof String own ? own : enclosing);
        named.put(name, type);
        if (type.kind == AvroType.Kind.ENUM) {
            for (Object symbol : as(List.class, type.attributes.get("symbols"))) {
                type.names.add(as(String.class, symbol));
            }
        } else if (type.kind == AvroType.Kind.RECORD) {
            for (Object entry : as(List.class, type.attributes.get("fields"))) {
                Map<?, ?> field = as(Map.class, entry);
                type.names.add(as(String.class, field.get("name")));
                type.parts.add(type(field.get("type"), name.substring(0, Math.max(0, name.lastIndexOf('.')))));
            }
        }
        return type;
    }

    private static String fullName(String name, String namespace) {
        return name.contains(".") || namespace.isEmpty() ? name : namespace + "." + name;
    }

    private static <T> T as(Class<T> expected, @Nullable Object json) {
        if (json == null || !expected.isInstance(json)) {
            throw Flaw.damage("its schema lacks a name, a type, fields or symbols");
        }
        return expected.cast(json);
    }
}
