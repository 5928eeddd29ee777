package dev.millrace.google.bigquery.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.value.BadValue;
import dev.millrace.google.bigquery.schema.ColumnNames;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectWriteContext;

/// Rewrites JSON for a RECORD or REPEATED column, for one thread, so that each value within it is converted and
/// spelled as one of a column of its own would be. Keys that name no field are left for BigQuery to judge.
final class NestedValues implements Respelling.Speller {
    private final TableColumn column;
    private final String path;
    private final Map<String, NestedValues> fields = new HashMap<>();
    private final @Nullable NestedScalar scalar;

    NestedValues(TableColumn column, Conversion conversion) {
        this(column, conversion, column.name());
    }

    private NestedValues(TableColumn column, Conversion conversion, String path) {
        this.column = column;
        this.path = path;
        this.scalar = column.type() == ColumnType.RECORD ? null : new NestedScalar(column, conversion);
        for (TableColumn field : column.fields()) {
            fields.put(ColumnNames.key(field.name()), new NestedValues(field, conversion, path + "." + field.name()));
        }
    }

    @Override
    public void spell(Column json, int row, ByteOutput out) {
        try (JsonParser parser = JsonLimits.open(json, row)) {
            parser.nextToken();
            out.write(written(generator -> rewrite(parser, generator)).getBytes(UTF_8));
        } catch (JacksonException e) {
            throw JsonLimits.unreadable(e);
        }
    }

    private static String written(Consumer<JsonGenerator> writing) {
        var text = new StringWriter();
        try (JsonGenerator generator = JsonLimits.JSON.createGenerator(ObjectWriteContext.empty(), text)) {
            writing.accept(generator);
        }
        String json = text.toString();
        JsonLimits.requireWholeCharacters(json);
        return json;
    }

    /// Takes the value at whose first token the parser stands, and leaves it at the last.
    private void rewrite(JsonParser in, JsonGenerator out) {
        if (column.mode() != TableColumn.Mode.REPEATED) {
            rewriteOne(in, out);
        } else if (in.hasToken(JsonToken.VALUE_NULL)) {
            out.writeNull();
        } else if (in.hasToken(JsonToken.START_ARRAY)) {
            out.writeStartArray();
            while (in.nextToken() != JsonToken.END_ARRAY) {
                rewriteOne(in, out);
            }
            out.writeEndArray();
        } else {
            throw refusal("has no array");
        }
    }

    private void rewriteOne(JsonParser in, JsonGenerator out) {
        if (in.hasToken(JsonToken.VALUE_NULL) && column.type() != ColumnType.JSON) {
            if (column.mode() != TableColumn.Mode.NULLABLE) {
                throw refusal("has a null");
            }
            out.writeNull();
        } else if (scalar != null) {
            boolean asJson = column.type() == ColumnType.JSON || !in.hasToken(JsonToken.VALUE_STRING);
            String text = asJson ? written(generator -> copy(in, generator, false)) : in.getString();
            JsonLimits.requireWholeCharacters(text);
            if (column.type() == ColumnType.FLOAT && in.hasToken(JsonToken.VALUE_NUMBER_INT)) {
                JsonLimits.requireDouble(text);
            }
            out.writeRawValue(convert(scalar, text));
        } else {
            rewriteRecord(in, out);
        }
    }

    private String convert(NestedScalar converter, String text) {
        try {
            return converter.toJson(text);
        } catch (BadValue fault) {
            throw new BadValue("has " + Messages.quote(text) + place() + ", which " + fault.problem(), fault.remedy());
        }
    }

    private void rewriteRecord(JsonParser in, JsonGenerator out) {
        if (!in.hasToken(JsonToken.START_OBJECT)) {
            throw refusal("has no object");
        }
        Set<String> seen = new HashSet<>();
        out.writeStartObject();
        for (String key = in.nextName(); key != null; key = in.nextName()) {
            if (!seen.add(ColumnNames.key(key))) {
                throw refusal("has the key " + Messages.quote(key) + " twice, ignoring case,");
            }
            NestedValues field = fields.get(ColumnNames.key(key));
            in.nextToken();
            if (field == null) {
                copy(in, out.writeName(key), true);
            } else {
                field.rewrite(in, out.writeName(field.column.name()));
            }
        }
        out.writeEndObject();
    }

    /// Copies a value, with its numbers as they were written.
    ///
    /// @param quotesLarge whether integers that a double may not hold become strings
    private static void copy(JsonParser in, JsonGenerator out, boolean quotesLarge) {
        int depth = 0;
        do {
            JsonToken token = in.currentToken();
            if (quotesLarge
                    && token == JsonToken.VALUE_NUMBER_INT
                    && in.getBigIntegerValue().abs().bitLength() > Double.PRECISION) {
                out.writeString(in.getString());
            } else if (token.isNumeric()) {
                out.writeNumber(in.getString());
            } else {
                out.copyCurrentEvent(in);
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        } while (depth > 0 && in.nextToken() != null);
    }

    private BadValue refusal(String problem) {
        return new BadValue(problem + place(), null);
    }

    private String place() {
        return " for " + Messages.quote(path) + " (" + TypeNames.of(column) + ")";
    }
}
