package dev.millrace.formats.json.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.type.Schema;
import dev.millrace.formats.testing.Skipping;
import dev.millrace.formats.testing.SlicedReading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A bad record is skipped whole and alone, wherever the slices end. In the cases, ' is a quote and ~ a line feed.
class NdjsonRecoveryTest {
    private static final SlicedReading WHOLE = new SlicedReading(1 << 20, 1);
    private static final NdjsonInput INPUT =
            new NdjsonInput(Schema.parse("n UInt8, j Nullable(JSON)"), Set.of(), Map.of());

    @TempDir
    Path directory;

    private void expectSkipped(String before, String bad, String after) throws IOException {
        byte[] text = spell(before + bad + after).getBytes(UTF_8);
        var expected = new Skipping.Kept(before.length(), before.split("~", -1).length, "", spell(bad));
        for (SlicedReading reading : List.of(WHOLE, new SlicedReading(1, 2), new SlicedReading(11, 3))) {
            Skipping found = Skipping.read(INPUT, text, reading, directory);

            assertThat(found.rows().stream().map(row -> row.getFirst().toString()))
                    .containsExactly("1", "2", "3");
            assertThat(found.rejects())
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("column")
                    .containsExactly(expected);
        }
    }

    private static String spell(String text) {
        return text.replace('\'', '"').replace('~', '\n');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'n':300}",
                "{'n':null}",
                "{}",
                "{'n':7,'n':7}",
                "{'n':7,'x':{'n':0}}",
                "{'n':7,}",
                "{n:7}",
                "{'n':7",
                "{'n':7,",
                "{'n':",
                "{'n':7,'j':[",
                "{'n':7,'j':[{'n':0}",
                "{'n':7,'j':'cut",
                "{'n':7,'j':'a~b'}",
                "{'n':7,'j':'say 'hi', {'n':0}'}",
                "{'n':x y,'j':[~{'n':0},~{'n':0}~]}",
                "{'x':7,~  'j':[~{'n':0}]}",
                "{~  'n': 7 7,~  'j':~    {'n': 0}~}",
                "{~  'n': x y},~  'j': [~    {'n': 0}~  ]~}",
                "garbage",
                "INFO {'n':0}",
                "[INFO] {'n':0}",
                "[1, 2]",
                "7",
                "null",
                "'j':{'n':0}}",
                "]"
            })
    void amongLines(String bad) throws IOException {
        expectSkipped("{'n':1}~", bad, "~{'n':2}~{'n':3}~");
        expectSkipped("{'n':1}~{'n':2}~{'n':3}~", bad, "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'n':300}", "{'n':7,'x':[{'n':0}]}", "{'n':7 7,'j':[{'n':0}]}", "null", "[7]"})
    void withinAnArray(String bad) throws IOException {
        expectSkipped("[{'n':1},", bad, ",{'n':2},{'n':3}]");
        expectSkipped("[~  {'n':1},~  {'n':2},~  {'n':3},~  ", bad, "~]~");
    }

    @Test
    void anyDamageHasOneOutcome() throws IOException {
        var input = new NdjsonInput(RandomObjects.SCHEMA, Set.of(NdjsonInput.Leniency.UNKNOWN_KEYS), Map.of());
        var random = new Random(2);
        byte[] damage = "{}[]\",:\\\n\0 1e".getBytes(UTF_8);
        int rejects = 0;
        for (int seed = 0; seed < Integer.getInteger("millrace.seeds", 200); seed++) {
            byte[] text = (new RandomObjects(seed).document() + " ").getBytes(UTF_8);
            for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
                text[random.nextInt(text.length)] = damage[random.nextInt(damage.length)];
            }
            text = random.nextInt(5) == 0 ? Arrays.copyOf(text, random.nextInt(text.length)) : text;
            Skipping expected = Skipping.read(input, text, WHOLE, directory);
            var small = new SlicedReading(1 + text.length / 300 + random.nextInt(60), 1 + random.nextInt(3));

            assertThat(Skipping.read(input, text, small, directory))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            rejects += expected.rejects().size();
        }
        assertThat(rejects).isGreaterThan(100);
    }
}
