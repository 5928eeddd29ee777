package dev.millrace.formats.deflate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.bytes.ByteOutput;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/// The JDK's zlib, as a writer of varied streams and as the judge of what a stream holds.
final class Zlib {
    private static final int STEP_BYTES = 1 << 16;
    private static final int[] STRATEGIES = {Deflater.DEFAULT_STRATEGY, Deflater.FILTERED, Deflater.HUFFMAN_ONLY};
    private static final int[] FLUSHES = {Deflater.NO_FLUSH, Deflater.SYNC_FLUSH, Deflater.FULL_FLUSH};

    /// @param content all that came before the end, the damage or the cut
    /// @param bytesLeft how many bytes follow a whole stream
    record Outcome(End end, byte[] content, int bytesLeft) {}

    enum End {
        WHOLE,
        DAMAGED,
        CUT
    }

    private Zlib() {}

    /// Changes level and strategy, and flushes, at random places.
    static byte[] deflate(Random random, byte[] content) {
        var out = new ByteOutput();
        try (var deflater = new Deflater(random.nextInt(10), true)) {
            int start = 0;
            while (start < content.length) {
                int length = Math.min(content.length - start, 1 + random.nextInt(1 << random.nextInt(20)));
                deflater.setLevel(random.nextInt(10));
                deflater.setStrategy(STRATEGIES[random.nextInt(STRATEGIES.length)]);
                deflater.setInput(content, start, length);
                start += length;
                int flush = start == content.length ? Deflater.NO_FLUSH : FLUSHES[random.nextInt(FLUSHES.length)];
                while (!deflater.needsInput()) {
                    drain(deflater, flush, out);
                }
            }
            deflater.finish();
            while (!deflater.finished()) {
                drain(deflater, Deflater.NO_FLUSH, out);
            }
        }
        return out.toByteArray();
    }

    static void drain(Deflater deflater, int flush, ByteOutput out) {
        out.setSize(out.size() + deflater.deflate(out.reserve(STEP_BYTES), out.size(), STEP_BYTES, flush));
    }

    static void assertHolds(byte[] stream, byte[] content) {
        Outcome outcome = inflate(stream);
        assertThat(outcome.end()).isEqualTo(End.WHOLE);
        assertThat(outcome.bytesLeft()).isZero();
        assertThat(Arrays.mismatch(outcome.content(), content)).isEqualTo(-1);
    }

    static Outcome inflate(byte[] stream) {
        var out = new ByteOutput();
        try (var inflater = new Inflater(true)) {
            inflater.setInput(stream);
            End end = inflate(inflater, out);
            out.setSize((int) inflater.getBytesWritten());
            return new Outcome(end, out.toByteArray(), end == End.WHOLE ? inflater.getRemaining() : 0);
        }
    }

    private static End inflate(Inflater inflater, ByteOutput out) {
        try {
            int length;
            do {
                length = inflater.inflate(out.reserve(STEP_BYTES), out.size(), STEP_BYTES);
                out.setSize(out.size() + length);
            } while (length > 0 && !inflater.finished());
            return inflater.finished() ? End.WHOLE : End.CUT;
        } catch (DataFormatException e) {
            return End.DAMAGED;
        }
    }
}
