package dev.millrace.formats.deflate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.FileType;
import dev.millrace.formats.gzip.Gzip;
import dev.millrace.formats.testing.RandomBytes;
import dev.millrace.testkit.Tools;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Holds decoding on several threads equal to what the real programs were given, and its errors to those of one thread.
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RealCompressorsTest {
    @TempDir
    Path directory;

    private static byte[] content(Random random, int size) {
        var content = new ByteOutput();
        content.write(LookaheadTest.table(random, size / 2));
        content.write(RandomBytes.mixed(random, size / 4));
        content.write(new byte[size / 8]);
        content.write(LookaheadTest.table(random, random.nextInt(size / 4)));
        return content.toByteArray();
    }

    /// Two files joined. Without a command, they are our own, in pieces.
    private byte[] compress(Codec codec, @Nullable String command, byte[] content) throws IOException {
        var file = new ByteOutput();
        int joint = content.length / 3;
        for (byte[] half : List.of(Arrays.copyOf(content, joint), Arrays.copyOfRange(content, joint, content.length))) {
            file.write(
                    command == null
                            ? encode(codec, half)
                            : Tools.compress(command, Files.write(directory.resolve("in"), half)));
        }
        return file.toByteArray();
    }

    private static byte[] encode(Codec codec, byte[] content) {
        var file = new ByteOutput();
        Codec.Envelope envelope = codec.newEnvelope();
        envelope.header(file);
        try (Codec.Encoder encoder = codec.newEncoder()) {
            for (int from = 0; from < content.length; from += 20_000) {
                var piece = new ByteOutput();
                piece.write(content, from, Math.min(20_000, content.length - from));
                encoder.encode(piece, from == 0, file);
            }
        }
        envelope.trailer(file);
        return file.toByteArray();
    }

    /// Null for an error.
    private static byte @Nullable [] read(Codec codec, byte[] file, @Nullable TestThreads threads) {
        var source = new ByteArrayInputStream(file);
        try (InputStream in = threads == null ? codec.decode(source) : codec.decode(source, threads)) {
            return in.readAllBytes();
        } catch (IOException _) {
            return null;
        }
    }

    private static byte[] damage(Random random, byte[] file) {
        if (random.nextInt(3) == 0) {
            return Arrays.copyOf(file, random.nextInt(file.length));
        }
        byte[] changed = file.clone();
        changed[random.nextInt(file.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        return changed;
    }

    @ParameterizedTest
    @CsvSource({
        "gzip -%d, 1, 9",
        "gzip --rsyncable -%d, 6, 6",
        "pigz -p 2 -%d, 0, 9",
        "pigz -p 2 -i -b 32 -%d, 1, 1",
        "pigz -p 2 -%d, 11, 11",
        "igzip -c -%d, 0, 3",
        "bgzip -c -l %d, 0, 9"
    })
    void inflatesEveryLevelAsZlibDoes(String command, int firstLevel, int lastLevel) throws IOException {
        var gzip = new Gzip(Gzip.DEFAULT_LEVEL);
        var random = new Random(command.hashCode());
        for (int level = firstLevel; level <= lastLevel; level++) {
            byte[] content = content(random, level > 9 ? 60_000 : 600_000);
            byte[] file = compress(gzip, command.formatted(level), content);
            assertThat(Arrays.equals(read(gzip, file, null), content)).isTrue();
            for (int i = 0; i < 3; i++) {
                assertThat(Arrays.equals(read(gzip, file, TestThreads.random(random)), content))
                        .as("level %d", level)
                        .isTrue();
                byte[] damaged = damage(random, file);
                byte[] ours = read(gzip, damaged, TestThreads.random(random));
                if (ours != null && ours.length > 0) {
                    assertThat(new GZIPInputStream(new ByteArrayInputStream(damaged)))
                            .hasBinaryContent(ours);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "zst,",
        "zst, zstd -c",
        "zst, zstd -c -19 --no-check",
        "zst, pzstd -c -q -p 2",
        "bz2,",
        "bz2, bzip2 -c -1",
        "bz2, bzip2 -c -9",
        "xz,",
        "xz, xz -c -0 -T1",
        "xz, xz -c -0 -T2 --block-size=30000 --check=sha256",
        "xz, xz -c -0 -T1 --block-size=9999 --check=none",
        "lz4,",
        "lz4, lz4 -cq -B4",
        "lz4, lz4 -cq -B4 --no-frame-crc",
        "lz4, lz4 -cq -B4 -BD -BX --no-frame-crc",
        "snappy,",
        "sz,"
    })
    void otherCodecsDecodeInParts(String name, @Nullable String command) throws IOException {
        Codec codec = FileType.parse(name).codecs().getFirst();
        var random = new Random(1);
        byte[] content = content(random, 500_000);
        byte[] file = compress(codec, command, content);
        TestThreads eager = TestThreads.eager(2 << 20);
        assertThat(Arrays.equals(read(codec, file, eager), content)).isTrue();
        assertThat(eager.tasks()).isPositive();
        for (int i = 0; i < 3; i++) {
            assertThat(Arrays.equals(read(codec, file, TestThreads.random(random)), content))
                    .isTrue();
        }
        byte[] small = compress(codec, command, content(random, 600));
        for (int i = 0; i < Integer.getInteger("damage", 60); i++) {
            byte[] damaged = damage(random, i % 20 == 0 ? file : small);
            assertThat(Arrays.equals(read(codec, damaged, TestThreads.random(random)), read(codec, damaged, null)))
                    .as("damage %d", i)
                    .isTrue();
        }
    }
}
