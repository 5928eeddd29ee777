package dev.millrace.formats.csv.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import dev.millrace.testkit.Fuzzing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// Holds the masks and the seams equal to the plain scanner. The first byte picks a dialect, the second a slice size.
public final class CsvFuzz {
    private static final List<RandomTable> TABLES =
            IntStream.range(0, 256).mapToObj(RandomTable::new).toList();
    private static final Kernel VECTOR = Kernels.vectors().getLast();

    private CsvFuzz() {}

    public static void fuzzerInitialize() throws IOException {
        Fuzzing.seed(TABLES.size(), seed -> {
            byte[] text = TABLES.get(seed).bytes;
            byte[] input = new byte[2 + Math.min(text.length, 1000)];
            Arrays.fill(input, (byte) seed);
            System.arraycopy(text, 0, input, 2, input.length - 2);
            return input;
        });
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length >= 2) {
            CsvInput format = TABLES.get(input[0] & 0xFF).input;
            Path file = Fuzzing.file(Arrays.copyOfRange(input, 2, input.length));
            var fast = new Reading(1 + 3 * (input[1] & 0x7F), 2, input[1] < 0 ? VECTOR : Kernels.WORDS);
            assertThat(fast.outcome(format, file)).isEqualTo(Reading.PLAIN.outcome(format, file));
        }
    }
}
