package dev.millrace.testkit.google.load;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.FieldType;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads newline-delimited JSON with Jackson.
final class NdjsonReader implements FormatReader {
    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private final Binding columns;
    private final LoadOptions options;
    private final BadRecords bad;
    private final long rowLimit;

    NdjsonReader(Binding columns, LoadOptions options, BadRecords bad, long rowLimit) {
        this.columns = columns;
        this.options = options;
        this.bad = bad;
        this.rowLimit = rowLimit;
    }

    @Override
    public void read(SourceFile file, RowWriter rows) throws IOException {
        try (var lines = new BufferedReader(file.openText(), 1 << 16)) {
            long number = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                number++;
                if (Unicode.exceeds(line, rowLimit)) {
                    throw new IOException("Row " + number + " is larger than the maximum allowed size");
                }
                try {
                    if (!line.isEmpty()) {
                        rows.write(row(line));
                    }
                } catch (BadRecord e) {
                    bad.add(file, number, String.valueOf(e.getMessage()));
                } catch (JsonProcessingException e) {
                    bad.add(file, number, "JSON parsing error: " + e.getOriginalMessage());
                }
            }
        }
    }

    private @Nullable Object[] row(String line) throws IOException {
        try (JsonParser parser = Json.MAPPER.getFactory().createParser(line)) {
            parser.nextToken();
            @Nullable Object[] row = members(parser, columns);
            if (parser.nextToken() != null) {
                throw new BadRecord("A line holds more than one value");
            }
            return row;
        }
    }

    private @Nullable Object[] members(JsonParser parser, Binding binding) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw new BadRecord("A row or a RECORD must be a JSON object");
        }
        @Nullable Object[] row = binding.newRow();
        boolean[] seen = new boolean[row.length];
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            Binding.Slot slot = binding.find(name);
            if (slot == null) {
                if (!options.ignoreUnknownValues()) {
                    throw new BadRecord("No such field: " + name);
                }
                parser.skipChildren();
                continue;
            }
            if (seen[slot.index()]) {
                throw new BadRecord("Multiple definitions of field: " + name);
            }
            seen[slot.index()] = true;
            if (slot.field().mode() == Field.Mode.REPEATED) {
                row[slot.index()] = items(parser, slot);
            } else if (token != JsonToken.VALUE_NULL || slot.field().type() == FieldType.JSON) {
                row[slot.index()] = value(parser, slot);
            }
        }
        binding.checkRequired(row);
        return row;
    }

    private List<Object> items(JsonParser parser, Binding.Slot slot) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw new BadRecord("Repeated field must be imported as a JSON array: " + slot.name());
        }
        var items = new ArrayList<Object>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(value(parser, slot));
        }
        return items;
    }

    private Object value(JsonParser parser, Binding.Slot slot) throws IOException {
        Field field = slot.field();
        FieldType type = field.type();
        JsonToken token = parser.currentToken();
        if (type == FieldType.JSON) {
            return JsonValues.read(parser);
        }
        if (type == FieldType.RECORD) {
            return members(parser, slot.nested());
        }
        if (token == JsonToken.VALUE_STRING && type != FieldType.BOOLEAN) {
            return Cells.parse(Unicode.paired(parser.getText()), field);
        }
        if (token == JsonToken.VALUE_NUMBER_INT && type == FieldType.INTEGER) {
            long value = parser.getLongValue();
            if (!options.exactIntegers() && (value > MAX_SAFE_INTEGER || value < -MAX_SAFE_INTEGER)) {
                throw new BadRecord("An integer beyond 2^53-1 must be a string: " + value + " in " + slot.name());
            }
            return value;
        }
        if (token.isNumeric() && type == FieldType.FLOAT) {
            return Cells.parse(parser.getText(), field);
        }
        if (token.isBoolean() && type == FieldType.BOOLEAN) {
            return parser.getBooleanValue();
        }
        throw BadRecord.unparsable(parser.getText(), field);
    }
}
