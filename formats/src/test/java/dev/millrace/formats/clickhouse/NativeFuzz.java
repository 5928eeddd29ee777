package dev.millrace.formats.clickhouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.MillraceException;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.testing.PlainValues;
import dev.millrace.formats.testing.RandomBatches;
import dev.millrace.formats.testing.SlicedReading;
import dev.millrace.testkit.Fuzzing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/// Any bytes give rows or an error in words, and the same wherever the slices end.
public final class NativeFuzz {
    private NativeFuzz() {}

    public static void fuzzerInitialize() throws IOException {
        Fuzzing.seed(2 * RandomBatches.TYPES.size(), seed -> {
            var random = new RandomBatches(seed);
            var schema = new Schema(random.schema(List.of(RandomBatches.TYPES.get(seed / 2))).fields().stream()
                    .map(field -> BinaryFormatsTest.declare(field, seed % 2 == 1))
                    .toList());
            var blocks = new ByteOutput();
            OutputFormat.Formatter formatter = BinaryFormat.NATIVE.output().newFormatter(schema);
            formatter.format(random.batch(schema, 3), blocks);
            formatter.format(random.batch(schema, 2), blocks);
            return blocks.toByteArray();
        });
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        Path file = Fuzzing.file(input);
        assertThat(outcome(file, 1 + Math.floorMod(Arrays.hashCode(input), 100)))
                .isEqualTo(outcome(file, 1 << 18));
    }

    private static String outcome(Path file, int sliceBytes) {
        try {
            var decoding = new Decoding.Fixed(BinaryFormat.NATIVE.input(null, false), List.of());
            return new SlicedReading(sliceBytes, 2)
                    .read(decoding, file, PlainValues::rows)
                    .toString();
        } catch (MillraceException _) {
            return "refused";
        }
    }
}
