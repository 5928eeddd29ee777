package dev.millrace.bench.check;

import dev.millrace.bench.host.RunFailure;
import java.util.HashMap;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/// The top-level strings and numbers of a JSON object, each as it was written.
final class JsonObject {
    private static final JsonFactory JSON = new JsonFactory();

    private final Map<String, String> members = new HashMap<>();

    JsonObject(String json) throws RunFailure {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), json)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new RunFailure("the answer is not a JSON object: " + json);
            }
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                JsonToken token = parser.nextToken();
                if (token == JsonToken.VALUE_STRING || token.isNumeric()) {
                    members.put(name, parser.getString());
                }
                parser.skipChildren();
            }
        } catch (JacksonException e) {
            throw new RunFailure("the answer is not JSON: " + json, e);
        }
    }

    /// Empty if the member is missing or null.
    String text(String name) {
        return members.getOrDefault(name, "");
    }
}
