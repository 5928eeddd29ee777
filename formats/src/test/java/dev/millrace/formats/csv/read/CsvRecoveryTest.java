package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.testing.Skipping;
import dev.millrace.formats.testing.SlicedReading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/// A bad record is skipped whole and alone, wherever the slices end.
class CsvRecoveryTest {
    private static final SlicedReading WHOLE = new SlicedReading(1 << 20, 1);
    private static final CsvInput INPUT = new CsvInput(
            Schema.parse("id UInt32, note String, size Nullable(UInt8)"),
            CsvDialect.RFC_4180,
            new CsvInput.Layout(0, CsvInput.Header.NONE, false, false),
            new CsvInput.Nulls(null, false, true),
            Map.of(),
            Map.of());

    /// With ' for a quote and ~ for a line end. No line that starts with 0 is a row.
    static final List<String> BAD = List.of(
            "x,a,1",
            "7,a,300",
            "7,a",
            "7,a,1,2",
            "7,'a'b',1",
            "7,'a'b,1",
            "7,''a',1",
            "7,'open,1",
            "'7,open,1",
            "7,a,'1",
            "7,'''a''~0,inside,1~b',300",
            "7,'a~0,inside,1~b',1,2",
            "7,'a~0,inside,1~b'",
            "7,'say 'hi~0,inside,1~b',1",
            "7,'say 'hi', and~0,inside,1~b',1",
            "7,'a~0,inside,1~say 'hi' then~0,inside,1~b',1",
            "7,'a~0,inside,1~5' pipe',1",
            "7,'a~0,inside,1~b'x,1",
            "7,'a~0,inside,1~'hi' he said',1",
            "7,'a'b~0,''inside'',1~0,inside,1~b',1",
            "7,'a'b~0,'inside',1~0,inside,1~b',1",
            "7,'a'b~0,inside,1~',1",
            "7,'a'b~0,inside,1~0,b',1",
            "7,''a~0,inside,1~b',1",
            "7,'a'b~0,inside,1~b','1~0,inside,1~'");

    @TempDir
    Path directory;

    private static String spell(String record, String lineEnd) {
        return record.replace('\'', '"').replace("~", lineEnd);
    }

    @ParameterizedTest
    @FieldSource("BAD")
    void skipsTheRecordAndNoOther(String bad) throws IOException {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            for (String after : List.of("", "~2,b,~3,c,3~", "~2,'b',~3,'c~d',3")) {
                byte[] text = spell("1,a,1~" + bad + after, lineEnd).getBytes(UTF_8);
                for (SlicedReading reading : List.of(WHOLE, new SlicedReading(3, 2))) {
                    Skipping found = Skipping.read(INPUT, text, reading, directory);

                    assertThat(found.rows().stream().map(row -> row.getFirst().toString()))
                            .as(after)
                            .isEqualTo(after.isEmpty() ? List.of("1") : List.of("1", "2", "3"));
                    assertThat(found.rejects()).extracting(Skipping.Kept::raw).containsExactly(spell(bad, lineEnd));
                }
            }
        }
    }

    @Test
    void findsEachAmongManyRowsWithItsOffsetAndLine() throws IOException {
        var random = new Random(1);
        List<String> notes = List.of("plain", "'in, quotes'", "'two~lines'", "'''doubled'''");
        for (String lineEnd : List.of("\n", "\r\n")) {
            var text = new StringBuilder();
            List<String> rows = new ArrayList<>();
            List<List<Object>> places = new ArrayList<>();
            for (int id = 1, line = 1; id <= 20_000; id++) {
                boolean bad = id % 100 == 0;
                String size = random.nextBoolean() ? "" : Integer.toString(id % 256);
                String record = bad
                        ? BAD.get(random.nextInt(BAD.size()))
                        : id + "," + notes.get(random.nextInt(4)) + "," + size;
                if (bad) {
                    places.add(List.of(text.length(), line, spell(record, lineEnd)));
                } else {
                    rows.add(id + ":" + (size.isEmpty() ? null : size));
                }
                record += random.nextInt(50) == 0 ? "~~" : "~";
                text.append(spell(record, lineEnd));
                line += (int) record.chars().filter(c -> c == '~').count();
            }
            for (int sliceBytes : List.of(100, 5000, 1 << 18)) {
                Skipping found = Skipping.read(
                        INPUT, text.toString().getBytes(UTF_8), new SlicedReading(sliceBytes, 3), directory);

                assertThat(found.rows().stream().map(row -> row.getFirst() + ":" + row.getLast()))
                        .isEqualTo(rows);
                assertThat(found.rejects().stream()
                                .map(kept -> List.<Object>of(kept.offset(), kept.line(), kept.raw())))
                        .isEqualTo(places);
            }
        }
    }

    @Test
    void inchMarksInLaterRowsAreNoClosingQuotes() throws IOException {
        String text = spell("7,'a'b',1~" + "1,5' pipe,1~".repeat(150) + "1,5',1~".repeat(150), "\n");

        assertThat(Skipping.read(INPUT, text.getBytes(UTF_8), WHOLE, directory).rows())
                .hasSize(300);
    }

    @Test
    void anyDamageHasOneOutcome() throws IOException {
        int rejects = 0;
        for (long seed = 0; seed < Integer.getInteger("millrace.seeds", 200); seed++) {
            var table = new RandomTable(seed);
            byte[] text = table.damaged();
            Skipping expected = Skipping.read(table.input, text, WHOLE, directory);
            var small = new SlicedReading(Math.max(table.pick(1, 2, 7, 61, 700), text.length / 300), table.pick(1, 3));

            assertThat(Skipping.read(table.input, text, small, directory))
                    .as("seed %d", seed)
                    .isEqualTo(expected);
            rejects += expected.rejects().size();
        }
        assertThat(rejects).isGreaterThan(50);
    }
}
