package dev.millrace.testkit.google.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import java.util.regex.Pattern;

/// A column. Its `fields` are empty unless it is a RECORD, and its `resource` is the REST form without them.
public record Field(String name, FieldType type, Mode mode, Bounds bounds, TableSchema fields, ObjectNode resource) {
    private static final Pattern NAME =
            Pattern.compile("[\\p{L}\\p{N}\\p{M}\\p{Pc}\\p{Pd}\\p{Zs}\\t&%=+:'<>#|]{1,300}");
    private static final Pattern RESERVED =
            Pattern.compile("(?i)_TABLE_|_FILE_|_PARTITION|_ROW_TIMESTAMP|__ROOT__|_COLIDENTIFIER"
                    + "|_CHANGE_(SEQUENCE_NUMBER|TYPE|TIMESTAMP)");

    public enum Mode {
        NULLABLE,
        REQUIRED,
        REPEATED
    }

    /// The parameters of a type such as `NUMERIC(10, 2)` or `STRING(8)`. Each is 0 if it is not given.
    public record Bounds(int precision, int scale, long maxLength) {
        static final Bounds NONE = new Bounds(0, 0, 0);
    }

    static Field parse(JsonNode json) {
        String name = Json.required(json, "name");
        if (!NAME.matcher(name).matches() || RESERVED.matcher(name).lookingAt()) {
            throw ApiException.invalid("Invalid field name \"" + name + "\".");
        }
        FieldType type = FieldType.parse(Json.required(json, "type"));
        Mode mode = Mode.valueOf(Json.choice(json, "mode", "NULLABLE", "REQUIRED", "REPEATED"));
        TableSchema fields = TableSchema.of(json);
        if (fields.isEmpty() == (type == FieldType.RECORD)) {
            throw ApiException.invalid("Field " + name + " must have subfields if it is a RECORD, and else none.");
        }
        if (json.path("timestampPrecision").asInt(6) != 6) {
            throw ApiException.violation("The stand-in keeps timestamps to the microsecond only: " + name);
        }
        var bounds = new Bounds(
                json.path("precision").asInt(),
                json.path("scale").asInt(),
                json.path("maxLength").asLong());
        if (!bounds.equals(Bounds.NONE) && !fits(bounds, type)) {
            throw ApiException.invalid("Field " + name + " has parameters that " + type + " does not allow.");
        }
        ObjectNode resource = json.<ObjectNode>deepCopy().put("type", type.name());
        resource.remove("fields");
        resource.removeNulls();
        return new Field(name, type, mode, bounds, fields, resource);
    }

    private static boolean fits(Bounds bounds, FieldType type) {
        boolean decimal = bounds.maxLength == 0 && bounds.scale >= 0 && bounds.precision >= Math.max(1, bounds.scale);
        return switch (type) {
            case STRING, BYTES -> bounds.maxLength > 0 && bounds.precision == 0 && bounds.scale == 0;
            case NUMERIC -> decimal && bounds.scale <= 9 && bounds.precision - bounds.scale <= 29;
            case BIGNUMERIC -> decimal && bounds.scale <= 38 && bounds.precision - bounds.scale <= 38;
            default -> false;
        };
    }

    Field with(Mode newMode, TableSchema newFields) {
        ObjectNode changed = newMode == mode ? resource : resource.deepCopy().put("mode", newMode.name());
        return new Field(name, type, newMode, bounds, newFields, changed);
    }

    ObjectNode toJson() {
        return fields.isEmpty() ? resource.deepCopy() : resource.deepCopy().setAll(fields.toJson());
    }
}
