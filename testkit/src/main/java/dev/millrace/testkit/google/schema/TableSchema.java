package dev.millrace.testkit.google.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/// The columns of a table or of a RECORD. Their names are unique, and are found, ignoring case.
public record TableSchema(List<Field> fields) {
    /// Reads a REST `TableSchema`, which may be missing.
    public static TableSchema parse(JsonNode json, Limits limits) {
        TableSchema schema = of(json);
        schema.check(limits);
        return schema;
    }

    static TableSchema of(JsonNode parent) {
        List<Field> fields =
                parent.path("fields").valueStream().map(Field::parse).toList();
        var names = new TreeSet<String>(String.CASE_INSENSITIVE_ORDER);
        for (Field field : fields) {
            if (!names.add(field.name())) {
                throw ApiException.invalid("Field " + field.name() + " already exists in schema");
            }
        }
        return new TableSchema(fields);
    }

    public void check(Limits limits) {
        limits.check(Limit.COLUMNS, flatten().count(), "fields");
        limits.check(Limit.RECORD_DEPTH, depth(), "levels of RECORD");
        flatten()
                .map(field -> field.resource().path("description").asText().length())
                .forEach(length ->
                        limits.check(Limit.COLUMN_DESCRIPTION_CHARACTERS, length, "characters in a description"));
    }

    private Stream<Field> flatten() {
        return fields.stream()
                .flatMap(field -> Stream.concat(Stream.of(field), field.fields().flatten()));
    }

    private int depth() {
        return fields.stream()
                .filter(field -> field.type() == FieldType.RECORD)
                .mapToInt(field -> 1 + field.fields().depth())
                .max()
                .orElse(0);
    }

    public boolean isEmpty() {
        return fields.isEmpty();
    }

    /// Returns -1 if there is no such column.
    public int indexOf(String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    public Optional<Field> find(String name) {
        int index = indexOf(name);
        return index < 0 ? Optional.empty() : Optional.of(fields.get(index));
    }

    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        json.putArray("fields").addAll(fields.stream().map(Field::toJson).toList());
        return json;
    }
}
