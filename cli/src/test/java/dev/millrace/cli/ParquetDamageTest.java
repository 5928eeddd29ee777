package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class ParquetDamageTest {
    private static final Resources RESOURCES =
            Resources.defaults().withThreads(2).withSliceBytes(4096);

    @TempDir
    Path directory;

    /// Reads seeded variants of a file. Each must give rows or a clear error. Returns how many gave an error.
    static int damage(byte[] whole, int times, Path directory) throws IOException {
        var random = new Random(whole.length);
        Path file = directory.resolve("damaged.parquet");
        int refused = 0;
        for (int time = 0; time < times; time++) {
            byte[] bytes = whole.clone();
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                int place = random.nextInt(bytes.length);
                bytes[place] = (byte) (random.nextBoolean() ? bytes[place] ^ (1 << random.nextInt(8)) : 0xFF);
            }
            Files.write(file, bytes);
            try {
                ParquetJudge.ourRows(file, RESOURCES);
            } catch (JobException e) {
                assertThat(e).hasMessageStartingWith(file.toString());
                refused++;
            }
        }
        return refused;
    }

    @ParameterizedTest
    @CsvSource({"V1, uncompressed", "V2, uncompressed", "V2, snappy", "V1, zstd", "V1, gzip", "V1, lz4_raw"})
    void changedBytesNeverCrashOrHang(String version, String codec) throws Exception {
        Path file = ParquetJudge.write(
                directory.resolve("whole.parquet"),
                ParquetReadTest.everyType(60),
                "PARQUET_VERSION " + version,
                "COMPRESSION " + codec);

        assertThat(damage(Files.readAllBytes(file), Integer.getInteger("damage", 150), directory))
                .isPositive();
    }

    @Test
    void aFileThatIsCutShortIsRefused() throws Exception {
        byte[] whole = Files.readAllBytes(ParquetJudge.write(directory.resolve("whole.parquet"), "SELECT 1 AS id"));
        Path file = directory.resolve("cut.parquet");
        for (int length = 1; length < whole.length; length++) {
            Files.write(file, Arrays.copyOf(whole, length));

            assertThatThrownBy(() -> ParquetJudge.ourRows(file, RESOURCES))
                    .hasMessage(file + ": it does not end in PAR1, so it is not a Parquet file or is cut short");
        }
    }
}
