package dev.millrace.testkit.google.load;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.Json;
import java.io.IOException;
import java.math.BigInteger;
import java.util.TreeMap;

/// Reads the value of a JSON column as BigQuery keeps it: keys sorted, the first of duplicates kept, and numbers as
/// doubles unless they are integers from -2^63 to 2^64-1.
final class JsonValues {
    private static final int MAX_DEPTH = 500;
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JsonValues() {}

    static JsonNode parse(String text) {
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            if (parser.nextToken() != null) {
                JsonNode value = read(parser);
                if (parser.nextToken() == null) {
                    return value;
                }
            }
            throw new BadRecord("A JSON cell must hold exactly one value");
        } catch (IOException e) {
            throw new BadRecord("Invalid JSON in a cell: " + e.getMessage());
        }
    }

    /// Reads the value that starts at the current token.
    static JsonNode read(JsonParser parser) throws IOException {
        return read(parser, 1);
    }

    private static JsonNode read(JsonParser parser, int depth) throws IOException {
        if (depth > MAX_DEPTH && parser.currentToken().isStructStart()) {
            throw new BadRecord("A JSON value is nested deeper than " + MAX_DEPTH);
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var members = new TreeMap<String, JsonNode>();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    members.putIfAbsent(Unicode.paired(name), read(parser, depth + 1));
                }
                yield new ObjectNode(NODES, members);
            }
            case START_ARRAY -> {
                ArrayNode items = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, depth + 1));
                }
                yield items;
            }
            case VALUE_STRING -> NODES.textNode(Unicode.paired(parser.getText()));
            case VALUE_NUMBER_INT -> {
                BigInteger value = parser.getBigIntegerValue();
                boolean exact = value.bitLength() <= (value.signum() < 0 ? Long.SIZE - 1 : Long.SIZE);
                yield exact ? NODES.numberNode(value) : finite(value.doubleValue());
            }
            case VALUE_NUMBER_FLOAT -> finite(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
    }

    private static JsonNode finite(double value) {
        if (Double.isInfinite(value)) {
            throw new BadRecord("A number in a JSON value is out of range");
        }
        return NODES.numberNode(value);
    }
}
