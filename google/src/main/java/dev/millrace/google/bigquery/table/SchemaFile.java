package dev.millrace.google.bigquery.table;

import static java.util.Objects.requireNonNullElse;

import com.google.api.client.json.JsonFactory;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableSchema;
import dev.millrace.core.error.UsageException;
import dev.millrace.google.bigquery.schema.TableColumn;
import dev.millrace.google.client.GoogleClient;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads a JSON array of fields, as `bq show --schema` prints it, or the schema or table that holds one.
public final class SchemaFile {
    /// Takes comments, as Embulk does.
    private static final JsonFactory LENIENT =
            GsonFactory.builder().setReadLeniency(true).build();

    private static final Pattern POSITION = Pattern.compile(" at line \\d+ column \\d+");
    private static final Pattern WORD_START = Pattern.compile("_([a-z])");

    private SchemaFile() {}

    /// Throws a [UsageException] unless the text has fields.
    public static void check(String json) {
        var _ = parse(json);
    }

    static List<TableFieldSchema> parse(String json) {
        List<TableFieldSchema> fields;
        try {
            Object array = unwrapped(plain(LENIENT.fromString(json, Object.class)));
            fields = GoogleClient.JSON
                    .fromString(GoogleClient.JSON.toString(Map.of("fields", array)), TableSchema.class)
                    .getFields();
        } catch (IOException | IllegalArgumentException | ClassCastException | NullPointerException e) {
            Matcher position = POSITION.matcher(e instanceof IOException ? e.toString() : "");
            throw refusal(position.find() ? "; the JSON is malformed" + position.group() : "");
        }
        if (fields.isEmpty()) {
            throw refusal("");
        }
        fields.forEach(SchemaFile::respell);
        return fields;
    }

    private static UsageException refusal(String detail) {
        return new UsageException(
                "expected a JSON array of fields, such as [{\"name\": \"id\", \"type\": \"INTEGER\"}]" + detail);
    }

    private static Object unwrapped(Object json) {
        return json instanceof Map<?, ?> holder
                ? unwrapped(
                        requireNonNullElse(holder.get(holder.containsKey("schema") ? "schema" : "fields"), List.of()))
                : json;
    }

    /// Leaves out empty texts and nulls, which Google's client would read as 0, and quotes numbers, as it demands.
    private static Object plain(Object json) {
        return switch (json) {
            case Number number -> number.toString();
            case List<?> items ->
                items.stream()
                        .filter(item -> !Data.isNull(item))
                        .map(SchemaFile::plain)
                        .toList();
            case Map<?, ?> properties -> {
                Map<Object, Object> present = new HashMap<>();
                properties.forEach((key, value) -> {
                    if (!Data.isNull(value) && !value.equals("")) {
                        present.put(camelCase(key.toString()), plain(value));
                    }
                });
                yield present;
            }
            default -> json;
        };
    }

    /// Ruby's client spells keys as `policy_tags`.
    private static String camelCase(String key) {
        return WORD_START.matcher(key).replaceAll(start -> start.group(1).toUpperCase(Locale.ROOT));
    }

    /// Gives types and modes the one spelling that the API is sure to take.
    private static void respell(TableFieldSchema field) {
        TableColumn column = Fields.column(field);
        field.setType(column.type().name()).setMode(column.mode().name());
        if (field.getFields() != null) {
            field.getFields().forEach(SchemaFile::respell);
        }
    }
}
