package dev.millrace.formats.json.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.store.Glob;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.json.read.NdjsonInput.Leniency;
import dev.millrace.formats.json.write.NdjsonOutputProvider;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import dev.millrace.formats.testing.SlicedReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NdjsonReadingTest {
    static final SlicedReading WHOLE = new SlicedReading(1 << 20, 1);
    static final NdjsonInput RANDOM = new NdjsonInput(RandomObjects.SCHEMA, Set.of(Leniency.UNKNOWN_KEYS), Map.of());

    @TempDir
    Path directory;

    @Test
    void agreesWithJacksonWhereverTheSlicesEnd() throws IOException {
        var random = new Random(1);
        for (int seed = 0; seed < 250; seed++) {
            byte[] document = new RandomObjects(seed).document().getBytes(UTF_8);
            assertThat(withTokens(read(RANDOM, document, tiny(random))))
                    .as("seed %d", seed)
                    .isEqualTo(JacksonRows.of(document));
        }
    }

    @Test
    void damageHasOneOutcomeWhereverTheSlicesEnd() throws IOException {
        var random = new Random(2);
        byte[] damage = "{}[]\",:\\\n\0 1e".getBytes(UTF_8);
        int refused = 0;
        for (int seed = 0; seed < 250; seed++) {
            byte[] document = (new RandomObjects(seed).document() + " ").getBytes(UTF_8);
            int at = random.nextInt(document.length);
            document[at] = damage[random.nextInt(damage.length)];
            byte[] damaged = random.nextInt(5) == 0 ? Arrays.copyOf(document, at) : document;
            Object expected = outcome(damaged, WHOLE);
            refused += expected instanceof String ? 1 : 0;
            assertThat(outcome(damaged, tiny(random))).as("seed %d", seed).isEqualTo(expected);
        }
        assertThat(refused).isGreaterThan(100);
    }

    @Test
    void readsWhatTheWriterWrites() throws IOException {
        var random = new RandomBatches(3);
        Schema schema = random.schema(RandomBatches.TYPES);
        Batch batch = random.batch(schema, 300);
        for (String name : new NdjsonOutputProvider().names()) {
            var text = new ByteOutput();
            new NdjsonOutputProvider().output(name).newFormatter(schema).format(batch, text);
            var input = new NdjsonInputProvider().input(name, ReadOptions.of(schema));
            assertThat(read(input, text.toByteArray(), new SlicedReading(5000, 2)))
                    .isEqualTo(PlainValues.rows(batch));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"n":300}                 | line 3, column 1 (n): '300' is out of range for UInt8
            {"s":"x",~~"n":1.5}       | line 5, column 1 (n): '1.5' is not an integer
            {"n":""}                  | line 3, column 1 (n): '' is empty
            {"n":null}                | line 3, column 1 (n): the value is null, which UInt8 cannot be
            {"s":"x"}                 | line 3, column 1 (n): the object lacks this key
            {"n":1,"n":2}             | line 3, column 1 (n): the object has this key twice
            {"n":1,~"t":2}            | line 4, column 1: the key 't' is no column's name; declare it
            {"n":1,~"s":"\\ud83dx"}   | line 4, column 2 (s): '\\ud83dx' holds half of a surrogate pair
            {"n":1,"s":"\\q"}         | after a backslash but found 'q'
            {"n":1,"s":"a~b"}         | line 3, column 1: a string holds the raw control character '\\n'
            {"n":1,"s":abc}           | expected a JSON value but found 'a'
            {"n":1,"s":[1,]}          | expected a JSON value but found ']'
            {"n":1,}                  | expected a key in double quotes but found '}'
            {"n":}                    | expected a JSON value but found '}'
            {"n":1"s":"x"}            | expected ',' or '}' but found '"'
            {"n":1,~"s":"x"           | line 3, column 1: the object '{"n":1,\\n"s":"x"' is never closed
            [{"n":1}                  | the array of objects is never closed
            [1]                       | expected a JSON object in UTF-8 but found '1'
            """)
    void explainsTheFirstFault(String record, String message) {
        var input = new NdjsonInput(Schema.parse("n UInt8, s Nullable(String)"), Set.of(), Map.of());
        byte[] document = ("{\"n\":1,\"s\":\"\\n\"}\n\n" + record.replace('~', '\n')).getBytes(UTF_8);
        for (SlicedReading reading : List.of(WHOLE, new SlicedReading(7, 2))) {
            assertThatThrownBy(() -> read(input, document, reading))
                    .isInstanceOf(BadRecordException.class)
                    .hasMessageContaining(message);
        }
    }

    @Test
    void refusesEndlessNestingAndRecords() {
        assertThatThrownBy(() -> read(RANDOM, ("{\"j\":" + "[".repeat(100_000)).getBytes(UTF_8), WHOLE))
                .hasMessageContaining("nested more than 1000 deep");
        assertThatThrownBy(() -> read(RANDOM, ("{\"j\":\"" + "x".repeat(35 << 20)).getBytes(UTF_8), WHOLE))
                .hasMessageContaining("limit of 32 MiB");
    }

    @Test
    void takesTheSpellingsOfOtherWriters() throws IOException {
        var input = new NdjsonInput(Schema.parse("n Int64, f Float64, s String, j JSON"), Set.of(), Map.of());
        byte[] document = ("\uFEFF{\"N\":\"7\",\"f\":-Infinity,\"s\":[1, {}],\"j\":[1, \" é\"]},"
                        + "{\"n\":+8,\"f\":\"1.5\",\"s\":1.50,\"j\":\"\\n\"}")
                .getBytes(UTF_8);
        assertThat(read(input, document, new SlicedReading(1, 2)))
                .containsExactly(
                        List.of(7L, Double.NEGATIVE_INFINITY, "[1, {}]", "[1,\" é\"]"),
                        List.of(8L, 1.5, "1.50", "\"\\n\""));
    }

    @Test
    void namesTextColumnsByTheirKeys() throws IOException {
        var input = new NdjsonInput(null, Set.of(), Map.of());
        assertThat(read(input, "{\"a\":1}\n{\"b\":true,\"a\":\"x\"}".getBytes(UTF_8), WHOLE))
                .containsExactly(Arrays.asList("1", null), List.of("x", "true"));
    }

    @Test
    void convertsOnlyTheColumnsThatAreNeeded() throws IOException {
        var input = new NdjsonInput(Schema.parse("a UInt8, b UInt8"), Set.of(), Map.of());
        Path file = Files.writeString(directory.resolve("in.ndjson"), "{\"a\":300,\"b\":1}{\"b\":2,\"a\":[\"}\"]}");
        var source =
                new FileSource(LocalFiles.DEFAULT, new Glob(file.toString()), new Decoding.Fixed(input, List.of()));
        assertThat(WHOLE.read(context -> source.plan(context).project(List.of(1)), PlainValues::rows))
                .containsExactly(List.of(1L), List.of(2L));
    }

    private static SlicedReading tiny(Random random) {
        return new SlicedReading(1 + random.nextInt(random.nextBoolean() ? 40 : 600), 1 + random.nextInt(3));
    }

    static List<List<Object>> withTokens(List<List<Object>> rows) {
        List<List<Object>> changed = new ArrayList<>();
        for (List<Object> row : rows) {
            changed.add(new ArrayList<>(row));
            if (row.getLast() instanceof String json) {
                changed.getLast().set(row.size() - 1, JacksonRows.tokens(json));
            }
        }
        return changed;
    }

    private Object outcome(byte[] document, SlicedReading reading) throws IOException {
        try {
            return read(RANDOM, document, reading);
        } catch (BadRecordException e) {
            return e.getMessage();
        }
    }

    private List<List<Object>> read(InputFormat input, byte[] document, SlicedReading reading) throws IOException {
        return reading.read(
                new Decoding.Fixed(input, List.of()),
                Files.write(directory.resolve("in.ndjson"), document),
                PlainValues::rows);
    }
}
