package dev.millrace.formats.deflate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.sun.management.ThreadMXBean;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.formats.gzip.Gzip;
import dev.millrace.formats.testing.RandomBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Holds gzip files that are inflated in parallel equal to what zlib was given, and to what it makes of their damage.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LookaheadTest {
    private static final Gzip GZIP = new Gzip(Gzip.DEFAULT_LEVEL);
    private static final long SEED = Long.getLong("millrace.lookahead.seed", 0);
    private static final int MEMORY_BYTES = 4 << 20;

    /// Rows whose constant parts are copied from one to the next, so that markers never die out.
    static byte[] table(Random random, int size) {
        var text = new StringBuilder();
        while (text.length() < size) {
            text.append(random.nextInt(10_000)).append(",\"shipped\",");
            text.append(Long.toString(random.nextLong(), Character.MAX_RADIX)).append('\n');
        }
        return text.toString().getBytes(UTF_8);
    }

    private static byte[] read(byte[] file, TestThreads threads) throws IOException {
        try (InputStream in = GZIP.decode(new ByteArrayInputStream(file), threads)) {
            return in.readAllBytes();
        }
    }

    private static void assertHolds(byte[] file, TestThreads threads, byte[] content) throws IOException {
        assertThat(Arrays.mismatch(read(file, threads), content)).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource
    void readsEveryLevelWithSegmentsOfAnySize(GzipShape shape) throws IOException {
        var random = new Random(SEED + shape.ordinal());
        for (int level = 0; level <= 9; level++) {
            var content = new ByteOutput();
            content.write(table(random, random.nextInt(400_000)));
            content.write(RandomBytes.mixed(random, random.nextInt(150_000)));
            content.write(table(random, random.nextInt(200_000)));
            byte[] file = shape.write(content.toByteArray(), level);
            for (int i = 0; i < 4; i++) {
                assertHolds(file, TestThreads.random(random), content.toByteArray());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FLUSHED_LINES")
    void otherThreadsDoMostOfTheWork(GzipShape shape) throws IOException {
        byte[] content = table(new Random(SEED), 4 << 20);
        byte[] file = shape.write(content, 1);
        TestThreads threads = TestThreads.eager(MEMORY_BYTES);
        assertHolds(file, threads, content);
        assertThat(threads.usedBytes()).isGreaterThan(file.length * 6L / 10);
    }

    @Test
    void readsTheLongBlocksOfOtherCompressors() throws IOException {
        var random = new Random(SEED);
        var piece = new ByteOutput();
        piece.write(table(random, 1 << 20));
        for (int level = 1; level <= 9; level++) {
            var file = new ByteOutput();
            var envelope = GZIP.newEnvelope();
            envelope.header(file);
            try (var encoder = new Gzip(level).newEncoder()) {
                envelope.add(encoder.summarize(piece));
                encoder.encode(piece, true, file);
            }
            envelope.trailer(file);
            for (int i = 0; i < 4; i++) {
                assertHolds(file.toByteArray(), TestThreads.random(random), piece.toByteArray());
            }
        }
    }

    @Test
    void blocksThatAreOnlyContentAreNotTakenForTheStreams() throws IOException {
        byte[] inner = GzipShape.GZIP.write(table(new Random(SEED), 3 << 20), 1);
        TestThreads threads = TestThreads.eager(MEMORY_BYTES);
        assertHolds(GzipShape.GZIP.write(inner, Deflater.NO_COMPRESSION), threads, inner);
        assertThat(threads.tasks()).isPositive();
        assertThat(threads.usedBytes()).isZero();
    }

    @Test
    void guessingIsRareWhereItFailsAndAbsentWhereItIsNotNeeded() throws IOException {
        byte[] content = table(new Random(SEED), 4 << 20);
        TestThreads failing = TestThreads.eager(MEMORY_BYTES / 16);
        assertHolds(GzipShape.GZIP.write(content, Deflater.NO_COMPRESSION), failing, content);
        assertThat(failing.tasks()).isBetween(1, 30);
        var idle = new TestThreads(3, MEMORY_BYTES, Runnable::run, () -> false);
        assertHolds(GzipShape.GZIP.write(content, 1), idle, content);
        assertThat(idle.tasks()).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void damageIsReportedAsWithoutThreads(GzipShape shape) throws IOException {
        var random = new Random(SEED + shape.ordinal());
        byte[] content = table(random, 450_000);
        byte[] file = shape.write(content, 1 + random.nextInt(9));
        for (int i = 0; i < 30; i++) {
            byte[] changed = Arrays.copyOf(file, i % 3 == 0 ? 1 + random.nextInt(file.length - 1) : file.length);
            if (changed.length == file.length) {
                changed[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
            }
            Throwable serial = catchThrowable(
                    () -> GZIP.decode(new ByteArrayInputStream(changed)).readAllBytes());
            if (serial == null) {
                // The change hit a field that nothing checks, or the cut fell between members.
                byte[] expected = new GZIPInputStream(new ByteArrayInputStream(changed)).readAllBytes();
                assertHolds(changed, TestThreads.random(random), expected);
            } else {
                assertThatThrownBy(() -> read(changed, TestThreads.random(random)))
                        .isInstanceOf(IOException.class)
                        .hasMessage(serial.getMessage());
            }
        }
    }

    @Test
    void aMatchCannotReachIntoTheMemberBefore() {
        byte[] content = table(new Random(SEED), 20_000);
        var file = new ByteOutput();
        for (int member = 0; member < 10; member++) {
            file.write(GzipShape.GZIP.write(content, 6));
        }
        // The last member has the right CRC, but is all matches into the one before.
        byte[] whole = GzipShape.GZIP.write(content, 6);
        file.write(whole, 0, 10);
        try (var deflater = new Deflater(6, true)) {
            deflater.setDictionary(content, 0, content.length);
            deflater.setInput(content);
            deflater.finish();
            Zlib.drain(deflater, Deflater.NO_FLUSH, file);
        }
        file.write(whole, whole.length - Long.BYTES, Long.BYTES);
        for (int memory = MEMORY_BYTES / 16; memory <= MEMORY_BYTES; memory += memory / 16) {
            TestThreads threads = TestThreads.eager(memory);
            assertThatThrownBy(() -> read(file.toByteArray(), threads))
                    .hasMessage("gzip member 11 is damaged: it refers to data before its start");
        }
    }

    @Test
    void memoryStaysBoundedWhenTheRatioLeapsToTheHighest() throws IOException {
        byte[] table = table(new Random(SEED), 2 << 20);
        byte[] zeros = GzipShape.GZIP.write(new byte[8 << 20], 6);
        var file = new ByteOutput();
        file.write(GzipShape.GZIP.write(table, 1));
        for (int i = 0; i < 64; i++) {
            file.write(zeros);
        }
        var source = new ByteArrayInputStream(file.toByteArray());
        var thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = thread.getCurrentThreadAllocatedBytes();
        try (InputStream in = GZIP.decode(source, TestThreads.eager(MEMORY_BYTES))) {
            assertThat(in.transferTo(OutputStream.nullOutputStream())).isEqualTo(table.length + 64 * (8L << 20));
        }
        assertThat(thread.getCurrentThreadAllocatedBytes() - before).isLessThan(4 * MEMORY_BYTES);
    }
}
