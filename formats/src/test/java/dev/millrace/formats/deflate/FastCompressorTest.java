package dev.millrace.formats.deflate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.testing.RandomBytes;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FastCompressorTest {
    private final FastCompressor compressor = new FastCompressor();

    /// Reused, so that earlier pieces' bytes lie just past the end of each.
    private final ByteOutput piece = new ByteOutput();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("millrace.deflate.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void zlibReadsAnyPieceAndEarlierOnesDoNotChangeIt(int seed) {
        var random = new Random(seed);
        for (int i = 0; i < 300; i++) {
            byte[] content = RandomBytes.mixed(random, random.nextInt(1 << random.nextInt(21)));
            byte[] stream = assertReadsBack(compressor, content);
            assertThat(Arrays.mismatch(stream, assertReadsBack(new FastCompressor(), content)))
                    .isEqualTo(-1);
        }
    }

    @Test
    void matchesStopAtTheEndOfThePiece() {
        for (int length = 1000; length >= 0; length--) {
            assertReadsBack(compressor, new byte[length]);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {32_767, 32_768, 32_769, 65_536})
    void matchesReachAsFarAsTheFormatAllows(int period) {
        byte[] once = RandomBytes.noise(new Random(period), period);
        byte[] content = new byte[8 * period];
        for (int start = 0; start < content.length; start += period) {
            System.arraycopy(once, 0, content, start, period);
        }
        int size = assertReadsBack(compressor, content).length;
        assertThat(size).isLessThan(period <= Alphabet.MAX_DISTANCE ? 2 * period : content.length + 100);
    }

    @Test
    void keysThatStartAlikeCostLittleMoreThanKeysThatDoNot() {
        int alike = assertReadsBack(compressor, rows("col%d")).length;
        int distinct = assertReadsBack(compressor, rows("%dcol")).length;
        assertThat(alike).isLessThan(distinct * 103 / 100);
    }

    private static byte[] rows(String key) {
        var random = new Random(0);
        var text = new StringBuilder();
        for (int i = 0; i < 5000; i++) {
            text.append(",\"%s\":\"%x\"".formatted(key.formatted(i % 5), random.nextLong()));
        }
        return text.toString().getBytes(UTF_8);
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 15})
    void codesStayCompleteWithinTheirLongestWord(int maxBits) {
        // Counts that double would give each symbol a word one bit shorter than the one before.
        int[] counts = IntStream.range(0, 19).map(symbol -> 1 << symbol).toArray();
        byte[] lengths = new byte[counts.length];
        new WordLengths().choose(counts, 0, counts.length, maxBits, lengths);
        assertThat(IntStream.range(0, lengths.length).map(symbol -> lengths[symbol]))
                .allMatch(length -> length >= 1 && length <= maxBits);
        assertThat(new HuffmanCode(lengths.length).assign(lengths, 0, lengths.length))
                .isTrue();
    }

    private byte[] assertReadsBack(RunCompressor writer, byte[] content) {
        piece.clear();
        piece.write(content);
        var out = new ByteOutput();
        writer.compress(piece, out);
        RunCompressor.finish(out);
        Zlib.assertHolds(out.toByteArray(), content);
        return out.toByteArray();
    }
}
