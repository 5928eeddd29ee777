package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.BadRecordException;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.scan.Kernel;
import dev.millrace.formats.scan.Kernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Whatever the dialect, slice size, thread count and kernel, the result is that of the plain scanner alone.
@Tag("vectors")
class ScannerAgreementTest {
    private static final int SEEDS = Integer.getInteger("millrace.seeds", 600);
    private static final Kernel VECTOR = Kernels.vectors().getLast();

    @TempDir
    Path directory;

    private static List<Reading> readings(RandomTable table) {
        int small = Math.max(table.pick(1, 2, 7, 24, 61), table.bytes.length / 300);
        return List.of(
                new Reading(small, table.pick(1, 2, 5), table.pick(Kernels.WORDS, VECTOR, null)),
                new Reading(table.pick(130, 700, 4096), table.pick(1, 3), table.pick(Kernels.WORDS, VECTOR)),
                new Reading(1 << 18, 2, table.pick(Kernels.WORDS, VECTOR)));
    }

    @Test
    void readsTheValuesThatWereWritten() throws IOException {
        for (long seed = 0; seed < SEEDS; seed++) {
            var table = new RandomTable(seed);
            Path file = Files.write(directory.resolve("table"), table.bytes);
            assertThat(Reading.PLAIN.outcome(table.input, file))
                    .as("seed %d", seed)
                    .isEqualTo(table.rows);
            for (Reading reading : readings(table)) {
                assertThat(reading.outcome(table.input, file))
                        .as("seed %d, %s", seed, reading)
                        .isEqualTo(table.rows);
            }
        }
    }

    @Test
    void agreesOnTheRowsOrTheFaultOfDamagedText() throws IOException {
        int faults = 0;
        for (long seed = 0; seed < SEEDS; seed++) {
            var table = new RandomTable(~seed);
            Path file = Files.write(directory.resolve("table"), table.damaged());
            Object expected = Reading.PLAIN.outcome(table.input, file);
            faults += expected instanceof BadRecordException.Position ? 1 : 0;
            for (Reading reading : readings(table)) {
                assertThat(reading.outcome(table.input, file))
                        .as("seed %d, %s", seed, reading)
                        .isEqualTo(expected);
            }
        }
        assertThat(faults).isBetween(SEEDS / 10, SEEDS * 9 / 10);
    }

    @Test
    void masksTakeRegularRecordsWithoutThePlainScanner() {
        String text = "1,\"a,\"\"b\"\"\r\nc\",\r\n".repeat(100);
        byte[] data = Arrays.copyOf(text.getBytes(UTF_8), text.length() + Words.PADDING);
        var cells = new Cells();
        var scanner = new MaskScanner(new Syntax(CsvDialect.RFC_4180));

        assertThat(scanner.scan(VECTOR, data, 0, text.length(), 3, cells)).isEqualTo(text.length());
        assertThat(List.of(cells.count, cells.escapedCount, scanner.lines())).containsExactly(300, 100, 200);
    }
}
