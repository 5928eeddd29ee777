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
import tools.jackson.core.exc.InputCoercionException;

/// Holds small slices equal to one large one, and whatever is accepted equal to Jackson's reading.
public final class JsonFuzz {
    private JsonFuzz() {}

    public static void fuzzerInitialize() throws IOException {
        Fuzzing.seed(100, seed -> new RandomObjects(seed).document().getBytes(UTF_8));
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
        } catch (InputCoercionException _) {
            return; // A number in quotes, for instance, which Jackson leaves to its caller.
        }
        assertThat(NdjsonReadingTest.withTokens(rows)).isEqualTo(expected);
    }

    private static List<List<Object>> read(Path file, SlicedReading reading) {
        return reading.read(new Decoding.Fixed(NdjsonReadingTest.RANDOM, List.of()), file, PlainValues::rows);
    }
}
