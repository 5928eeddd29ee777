package dev.millrace.google.bigquery.rows;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.error.Messages;
import dev.millrace.formats.cast.NumberCasts;
import dev.millrace.formats.value.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;

/// Refuses the JSON that BigQuery's JSON type would change or could not hold.
final class JsonLimits {
    /// Reads no object that has a key twice, as BigQuery would keep the first value alone.
    static final JsonFactory JSON = JsonFactory.builder()
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final int MAX_DEPTH = 500;

    /// A double keeps any 15 digits, and without an exponent so short a number is well within its range.
    private static final int MAX_HARMLESS_LENGTH = 15;

    private JsonLimits() {}

    static void check(Column column, int row) {
        try (JsonParser parser = open(column, row)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                switch (token) {
                    case START_OBJECT, START_ARRAY ->
                        requireDepth(parser.streamReadContext().getNestingDepth());
                    case PROPERTY_NAME, VALUE_STRING -> requireWholeCharacters(parser.getString());
                    case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> requireExact(parser, token);
                    default -> {}
                }
            }
        } catch (JacksonException e) {
            throw unreadable(e);
        }
    }

    static JsonParser open(Column column, int row) {
        var json = (BytesColumn) column;
        return JSON.createParser(
                ObjectReadContext.empty(), json.data(), json.starts()[row], json.ends()[row] - json.starts()[row]);
    }

    static BadValue unreadable(JacksonException e) {
        return refusal(
                "is JSON that BigQuery would not keep as it is (" + Messages.printable(e.getOriginalMessage()) + ")");
    }

    private static void requireDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw refusal("is nested more than " + MAX_DEPTH + " deep");
        }
    }

    /// JSON can escape half of a surrogate pair, which UTF-8 cannot hold.
    static void requireWholeCharacters(String text) {
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                throw refusal("holds half of a surrogate pair");
            }
            at += Character.charCount(character);
        }
    }

    /// BigQuery holds a number as a signed or an unsigned integer of 64 bits, or else as a double.
    private static void requireExact(JsonParser parser, JsonToken token) {
        String text = parser.getString();
        if (text.length() <= MAX_HARMLESS_LENGTH && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
            return;
        }
        if (token == JsonToken.VALUE_NUMBER_INT) {
            BigInteger value = parser.getBigIntegerValue();
            if (value.bitLength() <= (value.signum() < 0 ? Long.SIZE - 1 : Long.SIZE)) {
                return;
            }
        }
        requireDouble(text);
    }

    static void requireDouble(String number) {
        try {
            NumberCasts.exactFloat(new BigDecimal(number), Double.SIZE);
        } catch (BadValue | NumberFormatException _) {
            throw refusal("holds the number " + Messages.quote(number) + ", which BigQuery would round");
        }
    }

    private static BadValue refusal(String problem) {
        return new BadValue(problem, "a STRING column would hold it");
    }
}
