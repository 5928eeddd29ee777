package dev.millrace.formats.deflate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.testing.RandomBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Holds the inflater equal to zlib's, in what it yields and in what it refuses, alone and with a lookahead.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StreamInflaterTest {
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("millrace.inflate.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readsWhatZlibWrites(int seed) throws IOException {
        var random = new Random(seed);
        for (int i = 0; i < 60; i++) {
            byte[] content = RandomBytes.mixed(random, random.nextInt(1 << random.nextInt(21)));
            Zlib.Outcome outcome = assertAgrees(random, withTail(random, Zlib.deflate(random, content)));
            assertThat(outcome.content()).isEqualTo(content);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readsCodesOfAnyShape(int seed) throws IOException {
        var random = new Random(seed);
        for (int i = 0; i < 300; i++) {
            assertThat(assertAgrees(random, withTail(random, OddStream.write(random)))
                            .end())
                    .isEqualTo(Zlib.End.WHOLE);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void judgesChangedStreamsAsZlibDoes(int seed) throws IOException {
        var random = new Random(seed);
        Set<Zlib.End> seen = EnumSet.noneOf(Zlib.End.class);
        for (int i = 0; i < 100; i++) {
            byte[] stream = random.nextBoolean()
                    ? OddStream.write(random)
                    : Zlib.deflate(random, RandomBytes.mixed(random, random.nextInt(1 << random.nextInt(18))));
            for (int change = 0; change < 30; change++) {
                seen.add(assertAgrees(random, changed(random, stream)).end());
            }
        }
        assertThat(seen).containsExactlyInAnyOrder(Zlib.End.values());
    }

    @Test
    void aStreamCannotReachIntoTheOneBefore() throws IOException {
        var streams = new ByteOutput();
        streams.write(Zlib.deflate(new Random(0), new byte[] {'a'}));
        // A final block in the fixed code: three bytes from one byte back, and the end.
        streams.write(new byte[] {3, 2, 0});
        streams.write(new byte[100]);
        var inflater = new StreamInflater(new BitInput(new ByteArrayInputStream(streams.toByteArray())));
        byte[] target = new byte[9];
        assertThat(inflater.read(target, 0, 9)).isEqualTo(1);
        assertThat(inflater.read(target, 0, 9)).isEqualTo(-1);
        inflater.restart();
        assertThatThrownBy(() -> inflater.read(target, 0, 9)).hasMessageContaining("before its start");
    }

    private static byte[] withTail(Random random, byte[] stream) {
        return Arrays.copyOf(stream, stream.length + random.nextInt(2) * random.nextInt(40));
    }

    /// Cuts the stream or flips bits, most often near its start, where a header is.
    private static byte[] changed(Random random, byte[] stream) {
        if (random.nextInt(5) == 0) {
            return Arrays.copyOf(stream, random.nextInt(stream.length));
        }
        byte[] changed = withTail(random, stream);
        for (int flips = 1 + random.nextInt(3); flips > 0; flips--) {
            int reach = Math.min(stream.length, 4 << random.nextInt(16));
            changed[random.nextInt(reach)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        }
        return changed;
    }

    static Zlib.Outcome assertAgrees(Random random, byte[] stream) throws IOException {
        Zlib.Outcome expected = Zlib.inflate(stream);
        assertAgrees(expected, inflate(random, stream, null));
        return assertAgrees(expected, inflate(random, stream, TestThreads.random(random)));
    }

    private static Zlib.Outcome assertAgrees(Zlib.Outcome expected, Zlib.Outcome actual) {
        if (expected.end() == Zlib.End.WHOLE) {
            assertThat(actual.end()).isEqualTo(Zlib.End.WHOLE);
            assertThat(actual.bytesLeft()).isEqualTo(expected.bytesLeft());
            assertThat(Arrays.mismatch(actual.content(), expected.content())).isEqualTo(-1);
        } else {
            // zlib reads on after a header code without words, so it may meet the cut before it reports the damage.
            assertThat(actual.end()).isIn(expected.end(), Zlib.End.DAMAGED);
            assertThat(Arrays.mismatch(actual.content(), expected.content())).isIn(-1, actual.content().length);
        }
        return actual;
    }

    private static Zlib.Outcome inflate(Random random, byte[] stream, @Nullable TestThreads threads)
            throws IOException {
        int inputStep = 1 << random.nextInt(18);
        int outputStep = 1 << random.nextInt(4, 18);
        var whole = new ByteArrayInputStream(stream);
        var source = new BlockInputStream() {
            @Override
            protected int readSome(byte[] target, int start, int limit) {
                return whole.read(target, start, Math.min(limit, 1 + random.nextInt(inputStep)));
            }
        };
        Lookahead lookahead = threads == null ? null : new Lookahead(source, threads);
        var in = new BitInput(lookahead == null ? source : lookahead.source());
        var inflater = new StreamInflater(in, lookahead);
        var out = new ByteOutput();
        try {
            int length;
            while ((length = inflater.read(out.reserve(outputStep), out.size(), outputStep)) > 0) {
                out.setSize(out.size() + length);
            }
        } catch (DeflateException e) {
            return new Zlib.Outcome(Zlib.End.DAMAGED, out.toByteArray(), 0);
        } catch (TruncatedException e) {
            return new Zlib.Outcome(Zlib.End.CUT, out.toByteArray(), 0);
        }
        int bytesLeft = 0;
        for (; in.hasByte(); bytesLeft++) {
            in.skip(Byte.SIZE);
        }
        return new Zlib.Outcome(Zlib.End.WHOLE, out.toByteArray(), bytesLeft);
    }
}
