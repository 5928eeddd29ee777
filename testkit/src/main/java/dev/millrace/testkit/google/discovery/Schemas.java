package dev.millrace.testkit.google.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.FieldMask;
import dev.millrace.testkit.google.http.Json;
import java.math.BigInteger;

/// The schemas of one discovery document. A mismatch is a violation.
final class Schemas {
    private final JsonNode named;

    Schemas(JsonNode named) {
        this.named = named;
    }

    private JsonNode resolve(JsonNode schema) {
        return schema.has("$ref") ? named.path(schema.path("$ref").asText()) : schema;
    }

    private static JsonNode member(JsonNode schema, String name, String where) {
        JsonNode member = schema.path("properties").has(name)
                ? schema.path("properties").path(name)
                : schema.path("additionalProperties");
        if (member.isMissingNode()) {
            throw ApiException.violation("Unknown name \"" + name + "\" at " + where);
        }
        return member;
    }

    /// Null fits anywhere, since it is how a patch clears a field.
    void check(JsonNode value, JsonNode reference, String where) {
        JsonNode schema = resolve(reference);
        String type = schema.path("type").asText();
        if (value.isNull() || type.equals("any")) {
            return;
        }
        boolean fits = switch (type) {
            case "object" -> value.isObject();
            case "array" -> value.isArray();
            case "boolean" -> value.isBoolean();
            case "integer" -> value.isIntegralNumber() && isSpelled(value.asText(), schema);
            case "number" -> value.isNumber();
            default -> value.isTextual() && isSpelled(value.asText(), schema);
        };
        if (!fits) {
            throw ApiException.violation("Invalid value at " + where + " (" + type + "): " + value);
        }
        if (value.isArray()) {
            value.forEach(item -> check(item, schema.path("items"), where + "[]"));
        } else {
            value.forEachEntry((name, item) -> check(item, member(schema, name, where), where + "." + name));
        }
    }

    /// Whether the text of a parameter or a scalar has the schema's type, format and one of its values.
    static boolean isSpelled(String text, JsonNode schema) {
        if (schema.has("enum")) {
            return Json.strings(schema.path("enum")).contains(text);
        }
        return switch (schema.path("format").asText(schema.path("type").asText())) {
            case "boolean" -> text.equals("true") || text.equals("false");
            case "int32" -> text.matches("-?\\d+") && new BigInteger(text).bitLength() < Integer.SIZE;
            case "int64" -> text.matches("-?\\d+") && new BigInteger(text).bitLength() < Long.SIZE;
            case "uint32", "uint64" -> text.matches("\\d+");
            case "date-time", "google-datetime" -> text.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+(Z|[+-]\\d\\d:\\d\\d)");
            default -> true;
        };
    }

    void checkMask(FieldMask mask, JsonNode reference, String where) {
        JsonNode schema = resolve(reference);
        if (schema.has("items")) {
            checkMask(mask, schema.path("items"), where);
            return;
        }
        mask.members().forEach((name, inner) -> {
            if (!name.equals("*")) {
                checkMask(inner, member(schema, name, where), where + "/" + name);
            }
        });
    }
}
