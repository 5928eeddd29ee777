package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A gzip file that is long enough for its decoder to be given a core and more threads.
class LongGzipTest {
    private static final String SCHEMA = "id UInt32, note String";

    @TempDir
    static Path directory;

    private static Path plain;
    private static Path zipped;

    @BeforeAll
    static void writeFiles() throws IOException {
        var random = new Random(0);
        var text = new StringBuilder("id,note\n");
        for (int id = 0; text.length() < 40 << 20; id++) {
            text.append(id).append(",what every row says");
            for (int i = 0; i < 10; i++) {
                text.append(Long.toHexString(random.nextLong()));
            }
            text.append('\n');
        }
        plain = Files.writeString(directory.resolve("in.csv"), text);
        zipped = directory.resolve("in.csv.gz");
        Cli.succeeds("copy", plain, zipped, "--schema", SCHEMA);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 8})
    void readsTheSameWithAnyNumberOfThreads(int threads) throws IOException {
        Path out = directory.resolve(threads + ".csv");
        Cli.succeeds("copy", zipped, out, "--schema", SCHEMA, "--threads", threads);
        assertThat(Files.mismatch(out, plain)).isEqualTo(-1);
    }

    @Test
    void aLateCutFailsTheJobAndPublishesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(zipped);
        Path cut = Files.write(directory.resolve("cut.csv.gz"), Arrays.copyOf(whole, whole.length / 10 * 9));
        Path out = directory.resolve("cut.csv");
        Cli.Result result = Cli.run("copy", cut, out, "--schema", SCHEMA, "--threads", 8);
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("cut.csv.gz", "the gzip data is truncated");
        assertThat(out).doesNotExist();
    }
}
