package dev.millrace.formats.parse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.value.BadValue;
import tools.jackson.core.JacksonException;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/// Checks that a text is one JSON value, and stores it without the white space between its tokens. Numbers, strings
/// and the order of keys stay exactly as they were written.
final class JsonParser extends ValueParser {
    private static final int MAX_NESTING = 1000;
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
            .build();

    private final BytesColumn column;
    private final ByteOutput values = new ByteOutput();

    JsonParser(BytesColumn column) {
        this.column = column;
    }

    @Override
    public void begin(byte[] data) {
        values.clear();
    }

    @Override
    public void parse(byte[] data, int start, int end, int row) {
        TextParser.requireUtf8(data, start, end);
        requireOneValue(data, start, end);
        column.starts()[row] = values.size();
        JsonText.compact(data, start, end, values);
        column.ends()[row] = values.size();
        column.setData(values.array());
    }

    private static void requireOneValue(byte[] data, int start, int end) {
        try (var parser = JSON.createParser(ObjectReadContext.empty(), data, start, end - start)) {
            if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                throw new BadValue("is not exactly one JSON value", null);
            }
        } catch (JacksonException e) {
            String reason = e.getOriginalMessage().split(":| \\(|\n", 2)[0];
            throw new BadValue("is not JSON (" + Messages.printable(reason) + ")", null);
        }
    }
}
