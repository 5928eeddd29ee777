package dev.millrace.formats.deflate;

import dev.millrace.formats.testing.RandomBytes;
import dev.millrace.testkit.Fuzzing;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;

/// Holds the inflater equal to zlib's, alone and with a lookahead.
public final class InflateFuzz {
    private InflateFuzz() {}

    public static void fuzzerInitialize() throws IOException {
        var random = new Random(0);
        Fuzzing.seed(
                100,
                seed -> seed % 2 == 0
                        ? OddStream.write(random)
                        : Zlib.deflate(random, RandomBytes.mixed(random, seed * 100)));
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        StreamInflaterTest.assertAgrees(new Random(Arrays.hashCode(input)), input);
    }
}
