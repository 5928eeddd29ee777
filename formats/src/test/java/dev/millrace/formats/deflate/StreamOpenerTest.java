package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.testing.RandomBytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamOpenerTest {
    /// The streams are zlib's, so nothing here depends on how libdeflate lays out its blocks.
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void anyStreamsJoinIntoOne(int seed) throws IOException {
        var random = new Random(seed);
        var opener = new StreamOpener();
        var content = new ByteOutput();
        var joined = new ByteOutput();
        for (int i = 0; i < 200; i++) {
            byte[] piece = RandomBytes.mixed(random, random.nextInt(1 << random.nextInt(19)));
            content.write(piece);
            int start = joined.size();
            joined.write(withSpareBitsSet(Zlib.deflate(random, piece), piece));
            opener.open(joined, start);
        }
        RunCompressor.finish(joined);
        Zlib.assertHolds(joined.toByteArray(), content.toByteArray());
    }

    /// The bits after a stream's end may be anything.
    private static byte[] withSpareBitsSet(byte[] stream, byte[] content) {
        byte[] changed = stream.clone();
        changed[changed.length - 1] |= Byte.MIN_VALUE;
        Zlib.Outcome outcome = Zlib.inflate(changed);
        return outcome.end() == Zlib.End.WHOLE && Arrays.equals(outcome.content(), content) ? changed : stream;
    }
}
