package dev.millrace.embulk.format;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.parse.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonPointer;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/// The records that [JsonPointers] describe. Each starts on the line that it has in the file, so that the parser's
/// messages stay true, and its values keep their spelling.
final class PointedRecords extends BlockInputStream {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .build();

    private record Column(String key, JsonPointer pointer) {}

    private final RecentBytes source;
    private final JsonParser parser;
    private final JsonPointer root;
    private final List<Column> columns;
    private final ByteOutput out = new ByteOutput();
    private int given;
    private int line = 1;
    private boolean inArray;

    PointedRecords(InputStream input, JsonPointers pointers) {
        this.source = new RecentBytes(input);
        this.parser = JSON.createParser(ObjectReadContext.empty(), source);
        this.root = JsonPointer.compile(pointers.root());
        this.columns = pointers.elements().stream()
                .map(element -> new Column(key(element.name()), JsonPointer.compile(element.pointer())))
                .toList();
    }

    private static String key(String name) {
        var key = new StringBuilder("\"");
        JsonStringEncoder.getInstance().quoteAsString(name, key);
        return key.append("\":").toString();
    }

    @Override
    protected int readSome(byte[] target, int start, int limit) throws IOException {
        try {
            if (given == out.size()) {
                out.clear();
                given = 0;
                if (!findRecord()) {
                    return -1;
                }
                copyRecord();
            }
        } catch (JacksonIOException e) {
            throw e.getCause();
        } catch (JacksonException e) {
            throw fault("not valid JSON: "
                    + Messages.printable(e.getOriginalMessage().split(" \\(|\n", 2)[0]));
        }
        int length = Math.min(limit, out.size() - given);
        System.arraycopy(out.array(), given, target, start, length);
        given += length;
        return length;
    }

    /// Stops at the first token of the next record, if there is one.
    private boolean findRecord() throws IOException {
        while (!inArray || parser.nextToken() == JsonToken.END_ARRAY) {
            while (!parser.streamReadContext().inRoot()) {
                parser.nextToken();
            }
            if (parser.nextToken() == null) {
                return false;
            }
            if (!seek(parser, root)) {
                throw fault("the value has nothing at the root " + Messages.quote(root.toString()));
            }
            inArray = parser.hasToken(JsonToken.START_ARRAY);
            if (!inArray) {
                break;
            }
        }
        return true;
    }

    private void copyRecord() throws IOException {
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            throw fault("a record must be an object");
        }
        for (int first = parser.currentTokenLocation().getLineNr(); line < first; line++) {
            out.write((byte) '\n');
        }
        source.keepFrom(parser.currentTokenLocation().getByteOffset());
        parser.skipChildren();
        byte[] record = source.take(parser.currentLocation().getByteOffset());
        if (columns.isEmpty()) {
            JsonText.compact(record, 0, record.length, out);
        } else {
            copyColumns(record);
        }
    }

    private void copyColumns(byte[] record) {
        out.write((byte) '{');
        int empty = out.size();
        for (Column column : columns) {
            try (JsonParser within = JSON.createParser(ObjectReadContext.empty(), record)) {
                within.nextToken();
                if (seek(within, column.pointer)) {
                    int start = (int) within.currentTokenLocation().getByteOffset();
                    within.skipChildren().finishToken();
                    if (out.size() > empty) {
                        out.write((byte) ',');
                    }
                    out.write(column.key.getBytes(StandardCharsets.UTF_8));
                    JsonText.compact(
                            record, start, (int) within.currentLocation().getByteOffset(), out);
                }
            }
        }
        out.write((byte) '}');
    }

    /// Goes from the first token of a value to that of the part which the pointer names, if it has that part.
    private static boolean seek(JsonParser parser, JsonPointer pointer) {
        if (pointer.matches()) {
            return true;
        }
        if (!parser.currentToken().isStructStart()) {
            return false;
        }
        for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
            boolean named = parser.hasToken(JsonToken.PROPERTY_NAME);
            boolean found = named ? pointer.matchesProperty(parser.currentName()) : pointer.matchesElement(index);
            if (named) {
                parser.nextToken();
            }
            if (found) {
                return seek(parser, pointer.tail());
            }
            parser.skipChildren();
        }
        return false;
    }

    private IOException fault(String problem) {
        return new IOException("line " + parser.currentLocation().getLineNr() + ": " + problem);
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
