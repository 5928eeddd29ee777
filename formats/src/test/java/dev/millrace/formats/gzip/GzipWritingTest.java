package dev.millrace.formats.gzip;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileAssembler;
import dev.millrace.core.file.FileEncoder;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.charset.Transcoding;
import dev.millrace.formats.testing.RandomBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Judges written files by zlib and by the `gzip` command.
class GzipWritingTest {
    private static final Schema SCHEMA = Schema.parse("unused String");
    private static final Gzip GZIP = new Gzip(Gzip.DEFAULT_LEVEL);
    private static final int HEADER_BYTES = 10;
    private static final int TRAILER_BYTES = 8;

    @TempDir
    Path directory;

    /// The first piece is the header, and a batch of `n` rows stands for piece `n`.
    private record Pieces(List<byte[]> pieces) implements OutputFormat, OutputFormat.Formatter {
        @Override
        public Formatter newFormatter(Schema schema) {
            return this;
        }

        @Override
        public void header(ByteOutput out) {
            out.write(pieces.getFirst());
        }

        @Override
        public void format(Batch batch, ByteOutput out) {
            out.write(pieces.get(batch.rows()));
        }
    }

    static IntStream seeds() {
        return IntStream.range(0, 72);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyLevelWritesOneMember(int seed) throws Exception {
        var random = new Random(seed);
        List<byte[]> pieces = pieces(random);
        byte[] file = write(random, pieces, new Gzip(1 + seed % 9));
        assertThat(onlyMember(file)).isEqualTo(join(pieces));
        assertGzipAccepts(file);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void gzipWithinGzipIsOneMemberInEach(int seed) throws Exception {
        var random = new Random(seed);
        List<byte[]> pieces = pieces(random);
        byte[] file = write(random, pieces, new Gzip(seed), GZIP, GZIP);
        assertThat(onlyMember(onlyMember(onlyMember(file)))).isEqualTo(join(pieces));
    }

    @Test
    void theChecksumCoversTheTranscodedText() throws Exception {
        List<byte[]> pieces = List.of("é,".getBytes(UTF_8), "表\n".getBytes(UTF_8), "z".getBytes(UTF_8));
        byte[] file = write(new Random(0), pieces, new Transcoding("UTF-16"), GZIP);
        assertThat(onlyMember(file)).isEqualTo("é,表\nz".getBytes(UTF_16));
    }

    @Test
    void anEmptyFileIsAnEmptyMember() throws Exception {
        byte[] file = write(new Random(0), List.of(new byte[0]), GZIP);
        assertThat(onlyMember(file)).isEmpty();
        assertGzipAccepts(file);
    }

    @Test
    void theLengthWrapsAroundAtFourGibibytes() {
        Codec.Envelope envelope = GZIP.newEnvelope();
        var piece = new ByteOutput();
        piece.write(RandomBytes.noise(new Random(0), (1 << 20) + 1));
        var crc = new CRC32();
        long summary = GzipEnvelope.summarize(piece);
        for (int i = 0; i < 4096; i++) {
            envelope.add(summary);
            crc.update(piece.array(), 0, piece.size());
        }
        var end = new ByteOutput();
        envelope.trailer(end);
        assertThat(Words.getInt(end.array(), end.size() - TRAILER_BYTES)).isEqualTo((int) crc.getValue());
        assertThat(Words.getInt(end.array(), end.size() - Integer.BYTES)).isEqualTo(4096);
    }

    private static List<byte[]> pieces(Random random) {
        List<byte[]> pieces = new ArrayList<>();
        pieces.add(RandomBytes.mixed(random, random.nextInt(2) * random.nextInt(100)));
        for (int i = random.nextInt(16); i > 0; i--) {
            int length = 1 + random.nextInt(1 << random.nextInt(20));
            pieces.add(random.nextInt(5) == 0 ? RandomBytes.noise(random, length) : RandomBytes.mixed(random, length));
        }
        return pieces;
    }

    /// Shares the pieces between two encoders, and at times hands several to the assembler at once.
    private static byte[] write(Random random, List<byte[]> pieces, Codec... codecs) {
        var encoding = new Encoding(new Pieces(pieces), List.of(codecs));
        var context = new JobContext(Resources.defaults(), Log.NONE);
        var file = new ByteOutput();
        var assembler = new FileAssembler(encoding, SCHEMA, context, file::write);
        var batch = new Batch(SCHEMA);
        var encoded = new ByteOutput();
        try (var one = new FileEncoder(encoding, SCHEMA, new JobContext(Resources.defaults(), Log.NONE));
                var other = new FileEncoder(encoding, SCHEMA, new JobContext(Resources.defaults(), Log.NONE))) {
            for (int piece = 1; piece < pieces.size(); piece++) {
                batch.reset(piece);
                (random.nextBoolean() ? one : other).encode(batch, encoded);
                if (random.nextBoolean()) {
                    assembler.add(encoded);
                    encoded.clear();
                }
            }
        }
        assembler.add(encoded);
        assembler.finish();
        assertThat(context.meter().get(Meter.Count.BYTES_WRITTEN)).isEqualTo(file.size());
        return file.toByteArray();
    }

    private static byte[] join(List<byte[]> pieces) {
        var all = new ByteOutput();
        pieces.forEach(all::write);
        return all.toByteArray();
    }

    /// The content of a file whose first member must end where the file does.
    private static byte[] onlyMember(byte[] file) throws IOException, DataFormatException {
        byte[] content = new GZIPInputStream(new ByteArrayInputStream(file)).readAllBytes();
        try (var inflater = new Inflater(true)) {
            inflater.setInput(file, HEADER_BYTES, file.length - HEADER_BYTES);
            assertThat(inflater.inflate(new byte[content.length + 1])).isEqualTo(content.length);
            assertThat(inflater.finished()).isTrue();
            assertThat(inflater.getRemaining()).isEqualTo(TRAILER_BYTES);
        }
        return content;
    }

    private void assertGzipAccepts(byte[] file) throws IOException, InterruptedException {
        Path path = Files.write(directory.resolve("file.gz"), file);
        Process gzip = new ProcessBuilder("gzip", "-t", path.toString()).start();
        assertThat(gzip.getErrorStream()).isEmpty();
        assertThat(gzip.waitFor()).isZero();
    }
}
