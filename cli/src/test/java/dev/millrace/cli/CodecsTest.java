package dev.millrace.cli;

import static dev.millrace.testkit.ClickHouse.literal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.FileType;
import dev.millrace.testkit.ClickHouse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecsTest {
    private static final String SCHEMA = "n UInt32, s String";

    @TempDir
    Path directory;

    private static String rows(int count) {
        var random = new Random(count);
        return IntStream.range(0, count)
                .mapToObj(n -> n + "\tx" + Long.toString(random.nextLong(), 36) + "\n")
                .collect(Collectors.joining());
    }

    private Path write(String text, String name, String mode) throws IOException {
        Path in = Files.writeString(directory.resolve("in.tsv"), text);
        Cli.succeeds("copy", in, directory.resolve(name), "--schema", SCHEMA, "--to", "TSV", "--mode", mode);
        return directory.resolve(name);
    }

    private String read(Path file) throws IOException {
        Path out = directory.resolve("out.tsv");
        Cli.succeeds("copy", file, out, "--schema", SCHEMA, "--to", "TSV", "--mode", "replace");
        return Files.readString(out);
    }

    private static String function(Path file) {
        return file.toString().endsWith(".sz")
                ? "file(" + literal(file) + ", TSV, '" + SCHEMA + "', 'snappy') SETTINGS snappy_mode = 'framed'"
                : "file(" + literal(file) + ", TSV, '" + SCHEMA + "')";
    }

    /// This build of ClickHouse has no bzip2.
    private static String judge(Path file) throws IOException {
        if (file.toString().endsWith(".bz2")) {
            try (var in = new BZip2CompressorInputStream(Files.newInputStream(file), true)) {
                return new String(in.readAllBytes(), UTF_8);
            }
        }
        return ClickHouse.query("SELECT * FROM " + function(file), "TSV");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zst", "bz2", "xz", "lz4", "snappy", "sz"})
    void othersReadWhatIsWrittenAndAppended(String codec) throws IOException {
        String name = "a.tsv." + codec;
        assertThat(judge(write("", name, "create"))).isEmpty();
        String many = rows(30_000);
        write(many, name, "replace");
        Path file = write(rows(3), name, "append");
        assertThat(judge(file)).isEqualTo(many + rows(3));
        assertThat(read(file)).isEqualTo(many + rows(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zst", "xz", "lz4", "snappy", "sz"})
    void readsWhatClickHouseWrote(String codec) throws IOException {
        Path file = directory.resolve("a.tsv." + codec);
        String select = "SELECT number, toString(number % 977) FROM numbers(100000)";
        ClickHouse.query("INSERT INTO FUNCTION " + function(file) + " " + select, "TSV");
        write(rows(3), "a.tsv." + codec, "append");
        assertThat(read(file)).isEqualTo(ClickHouse.query(select, "TSV") + rows(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"zst", "bz2", "xz", "lz4", "snappy", "sz"})
    void everyCutWithinAFrameAndAnyGarbageIsAnError(String name) throws IOException {
        Codec codec = FileType.parse(name).codecs().getFirst();
        var piece = new ByteOutput();
        piece.write(rows(10).getBytes(UTF_8));
        var out = new ByteOutput();
        codec.newEnvelope().header(out);
        int header = name.equals("sz") ? out.size() : 0;
        try (Codec.Encoder encoder = codec.newEncoder()) {
            encoder.encode(piece, true, out);
        }
        codec.newEnvelope().trailer(out);
        byte[] whole = out.toByteArray();
        assertThat(decode(codec, whole)).isEqualTo(piece.toByteArray());
        out.write("some trailing garbage".getBytes(UTF_8));
        for (int length = header + 1; length <= out.size(); length++) {
            byte[] damaged = Arrays.copyOf(out.array(), length);
            if (length != whole.length) {
                assertThatThrownBy(() -> decode(codec, damaged), "%d of %d bytes", length, whole.length)
                        .isInstanceOf(IOException.class);
            }
        }
        Path file = Files.write(directory.resolve("a.tsv." + name), out.toByteArray());
        assertThat(Cli.run("copy", file, "null:", "--schema", SCHEMA).err()).contains("cannot read " + file);
    }

    private static byte[] decode(Codec codec, byte[] file) throws IOException {
        try (InputStream in = codec.decode(new ByteArrayInputStream(file))) {
            return in.readAllBytes();
        }
    }

    @Test
    void sqlTakesTheCodecFromTheNameOrTheArgument() throws IOException {
        Path named = directory.resolve("a.tsv.zst");
        Path stated = directory.resolve("b");
        Cli.succeeds(
                "sql",
                "INSERT INTO FUNCTION " + function(named) + " VALUES (1, 'a'); INSERT INTO FUNCTION file("
                        + literal(stated) + ", TSV, '" + SCHEMA + "', 'xz') SELECT * FROM " + function(named));
        assertThat(judge(Files.move(stated, directory.resolve("b.xz")))).isEqualTo("1\ta\n");
    }

    @Test
    void aJsonFileMayBeOneArray() throws IOException {
        String array = IntStream.range(0, 40_000)
                .mapToObj(n -> "{\"n\": " + n + ", \"s\": \"},{\"}")
                .collect(Collectors.joining(",", "[", "]"));
        assertThat(read(Files.writeString(directory.resolve("a.json"), array)))
                .hasLineCount(40_000)
                .endsWith("39999\t},{\n");
    }
}
