package dev.millrace.formats.json.read;

import dev.millrace.core.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.json.JsonFactory;
/// What Jackson reads in a document of [RandomObjects].

final class JacksonRows {
    private static final JsonFactory JSON = new JsonFactory();

    private JacksonRows() {}

    static List<List<Object>> of(byte[] document) {
        List<List<Object>> rows = new ArrayList<>();
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), document)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    rows.add(row(parser));
                }
            }
        }
        return rows;
    }

    /// The tokens of one value, so that two spellings can be compared.
    static List<String> tokens(String value) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), value)) {
            parser.nextToken();
            return tokens(parser);
        }
    }

    private static List<Object> row(JsonParser parser) {
        Object[] row = new Object[RandomObjects.SCHEMA.size()];
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            int column =
                    RandomObjects.SCHEMA.names().indexOf(parser.currentName().toLowerCase(Locale.ROOT));
            if (parser.nextToken() == JsonToken.VALUE_NULL || column < 0) {
                tokens(parser);
            } else {
                row[column] = switch (RandomObjects.SCHEMA.field(column).type()) {
                    case DataType.Int _ -> parser.getLongValue();
                    case DataType.Floating _ -> parser.getDoubleValue();
                    case DataType.Bool _ -> parser.getBooleanValue();
                    case DataType.Json _ -> tokens(parser);
                    default -> text(parser);
                };
            }
        }
        return Arrays.asList(row);
    }

    private static String text(JsonParser parser) {
        if (parser.currentToken().isStructStart()) {
            throw new InputCoercionException(parser, "not a scalar", parser.currentToken(), String.class);
        }
        return parser.getString();
    }

    private static List<String> tokens(JsonParser parser) {
        List<String> tokens = new ArrayList<>();
        int depth = 0;
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            tokens.add(token + parser.getString());
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return tokens;
            }
        }
    }
}
