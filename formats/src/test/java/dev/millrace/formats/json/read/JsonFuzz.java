package dev.millrace.formats.json.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.file.Decoding;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.SlicedReading;
import dev.millrace.testkit.Fuzzing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;

/// Holds small slices equal to one large one, and the values equal to Jackson's wherever both accept the text.
public final class JsonFuzz {
    private JsonFuzz() {}

    public static void fuzzerInitialize() throws IOException {
        List<String> documents = IntStream.range(0, 1000)
                .mapToObj(seed -> new RandomObjects(seed).document())
                .filter(document -> document.length() < 600)
                .toList();
        Fuzzing.seed(documents.size(), seed -> documents.get(seed).getBytes(UTF_8));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file = Fuzzing.file(input);
        var sliced = new SlicedReading(1 + Math.floorMod(Arrays.hashCode(input), 200), 2);
        List<List<Object>> rows;
        try {
            rows = read(file, NdjsonReadingTest.WHOLE);
        } catch (BadRecordException e) {
            assertThatThrownBy(() -> read(file, sliced)).hasMessage(e.getMessage());
            return;
        }
        assertThat(read(file, sliced)).isEqualTo(rows);
        List<List<Object>> expected;
        try {
            expected = JacksonRows.of(input);
        } catch (JacksonException _) {
            return; // The reader takes more: numbers in quotes, NaN, and any word as the value of a dropped key.
        }
        assertThat(NdjsonReadingTest.withTokens(rows)).isEqualTo(expected);
    }

    private static List<List<Object>> read(Path file, SlicedReading reading) {
        return reading.read(new Decoding.Fixed(NdjsonReadingTest.RANDOM, List.of()), file, PlainValues::rows);
    }
}
