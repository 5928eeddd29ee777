package dev.millrace.testkit.google.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/// Short ways to read and build JSON trees.
public final class Json {
    /// Its parsers take strings of any length, since the limits on rows and cells are checked elsewhere.
    public static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private Json() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    /// Reads an object, or answers 400.
    public static ObjectNode parse(String text) {
        try {
            if (MAPPER.readTree(text) instanceof ObjectNode object) {
                return object;
            }
            throw new ApiException(400, "parseError", "Invalid JSON payload received. Root element must be a message.");
        } catch (JsonProcessingException e) {
            throw new ApiException(400, "parseError", "Invalid JSON payload received. " + e.getOriginalMessage());
        }
    }

    /// Reads a member that must be there and not be empty, or answers 400.
    public static String required(JsonNode parent, String name) {
        String value = parent.path(name).asText("");
        if (value.isEmpty()) {
            throw new ApiException(400, "required", "Required parameter is missing: " + name);
        }
        return value;
    }

    /// Reads a member that is one of `allowed` and by default the first, or answers 400.
    public static String choice(JsonNode parent, String name, String... allowed) {
        String value = parent.path(name).asText(allowed[0]);
        if (!List.of(allowed).contains(value)) {
            throw ApiException.invalid("Invalid value for " + name + ": " + value + " is not a valid value");
        }
        return value;
    }

    public static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    /// Copies those of the named members that `from` has.
    public static ObjectNode copy(JsonNode from, ObjectNode to, String... names) {
        for (String name : names) {
            if (from.hasNonNull(name)) {
                to.set(name, from.get(name).deepCopy());
            }
        }
        return to;
    }
}
