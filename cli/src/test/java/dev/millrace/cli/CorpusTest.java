package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Job;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.formats.charset.Transcoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Reads every text file of a corpus, with no option but `--all-text` and the charset. MILLRACE_CORPUS names a
/// directory
/// in which each input has its right result beside it, as `NAME.expected.json`.
@EnabledIfEnvironmentVariable(named = "MILLRACE_CORPUS", matches = ".+")
class CorpusTest {
    private static final String SUFFIX = ".expected.json";
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    @TempDir
    Path directory;

    record Case(Path input, JsonNode expected) {
        List<List<String>> rows() {
            return (expected.has("rows") ? expected.get("rows") : expected.path("first_rows"))
                    .valueStream()
                    .map(CorpusTest::cells)
                    .toList();
        }

        boolean isDamaged() {
            return expected.has("error") || expected.has("damaged_row");
        }

        /// Such an input names no columns, and is refused.
        boolean isEmpty() {
            return !isDamaged() && rows().isEmpty() && expected.path("columns").isNull();
        }

        Optional<String> charset() {
            return expected.path("dialect").path("encoding").asStringOpt();
        }

        @Override
        public String toString() {
            return input.getFileName().toString();
        }
    }

    static Stream<Case> cases() throws IOException {
        Path corpus = Path.of(System.getenv("MILLRACE_CORPUS"));
        return Cli.files(corpus).stream()
                .filter(name -> name.endsWith(SUFFIX) && !name.contains(".parquet."))
                .map(name -> new Case(corpus.resolve(name.replace(SUFFIX, "")), JSON.readTree(corpus.resolve(name))));
    }

    static Stream<Case> sound() throws IOException {
        return cases().filter(one -> !one.isDamaged() && !one.isEmpty());
    }

    static Stream<Case> unsound() throws IOException {
        return cases().filter(one -> one.isDamaged() || one.isEmpty());
    }

    static Stream<Case> damagedRows() throws IOException {
        return cases().filter(one -> one.expected.has("damaged_row"));
    }

    static Stream<Case> fieldCases() throws IOException {
        return sound().filter(one -> one.input.getParent().endsWith("field-cases"));
    }

    static Stream<Case> repeated() throws IOException {
        return cases().filter(one -> one.expected.has("repeat"));
    }

    @Test
    void refusesFewerThanOneUndamagedFileInTwenty() throws IOException {
        assertThat(cases().filter(Case::isEmpty).count() * 20).isLessThan(sound().count());
    }

    @ParameterizedTest
    @MethodSource("sound")
    void readsAFileExactly(Case file) throws IOException {
        Cli.Result result = copy(file, file.input, "--all-text");

        assertThat(result.status()).as(result.err()).isZero();
        List<List<String>> rows = rowsWritten();
        assertThat(rows)
                .hasSize(file.expected.path("row_count").asInt(file.rows().size()));
        assertThat(rows.subList(0, file.rows().size())).isEqualTo(file.rows());
        if (file.expected.get("columns").isArray() && !rows.isEmpty()) {
            assertThat(JSON.readTree(Files.readAllLines(out()).getFirst()).propertyNames())
                    .containsExactlyElementsOf(cells(file.expected.get("columns")));
        }
    }

    @ParameterizedTest
    @MethodSource("sound")
    void readsTheSameAtTinySlices(Case file) {
        boolean small = file.expected.has("rows");
        var options = new ReadOptions(null, true, null, null, null, null, null, null);
        var decoding = new NamedDecoding(
                FileType.UNKNOWN,
                FileType.UNKNOWN,
                FileType.UNKNOWN,
                options,
                file.charset().map(Transcoding::forCharset).orElse(List.of()));
        var source = new FileSource(LocalFiles.DEFAULT, new Glob(file.input.toString()), decoding);
        var encoding = new Encoding(FileType.parse("ndjson").output(""), List.of());
        var sink =
                new FileSink(LocalFiles.DEFAULT, new FileLayout.Single(out().toString()), encoding, WriteMode.CREATE);
        try (var context =
                new JobContext(Resources.defaults().withThreads(3).withSliceBytes(small ? 7 : 997), Log.NONE)) {
            Engine.run(new Job(source, List.of(), sink), context);
        }

        List<List<String>> rows = rowsWritten();
        assertThat(rows)
                .hasSize(file.expected.path("row_count").asInt(file.rows().size()));
        assertThat(rows.subList(0, file.rows().size())).isEqualTo(file.rows());
    }

    @ParameterizedTest
    @MethodSource("fieldCases")
    void keepsTheValuesWithTypesInferred(Case file) {
        Cli.Result result = copy(file, file.input);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(rowsWritten()).isEqualTo(file.rows());
    }

    @ParameterizedTest
    @MethodSource("unsound")
    void refusesADamagedFileAtItsLine(Case file) {
        Cli.Result result = copy(file, file.input, "--all-text");

        assertThat(result.status()).isEqualTo(1);
        assertThat(out()).doesNotExist();
        if (file.expected.has("damaged_row")) {
            assertThat(result.err())
                    .contains(", line " + (file.expected.get("damaged_row").asInt() + 1) + ",");
        }
    }

    @ParameterizedTest
    @MethodSource("damagedRows")
    void keepsTheOtherRowsWhenAllowed(Case file) {
        Cli.Result result =
                copy(file, file.input, "--all-text", "--max-errors", 1, "--rejects", directory.resolve("bad"));

        assertThat(result.status()).as(result.err()).isZero();
        List<List<String>> others = new ArrayList<>(file.rows());
        others.remove(file.expected.get("damaged_row").asInt() - 1);
        assertThat(rowsWritten()).isEqualTo(others);
    }

    @ParameterizedTest
    @MethodSource("repeated")
    void readsTheBigForm(Case file) throws IOException {
        JsonNode repeat = file.expected.get("repeat");
        int times = repeat.get("times").asInt();
        Path big = directory.resolve(file.toString());
        List<String> lines = List.of(Files.readString(file.input).split("(?<=\n)"));
        Files.writeString(big, repeated(lines, repeat.get("lines"), times));

        for (Object[] options : new Object[][] {{"--all-text"}, {}}) {
            // The small form gives the text of each row, and the other tests hold that to be right.
            assertThat(copy(file, file.input, options).status()).isZero();
            List<String> rows = List.of(Files.readString(out()).split("(?<=\n)"));
            Path expected = Files.writeString(directory.resolve("expected"), repeated(rows, repeat.get("rows"), times));

            assertThat(copy(file, big, options).status()).isZero();
            assertThat(Files.mismatch(out(), expected)).isEqualTo(-1);
        }
    }

    private static String repeated(List<String> lines, JsonNode range, int times) {
        int from = range.get(0).asInt() - 1;
        int to = range.get(1).asInt();
        return String.join("", lines.subList(0, from))
                + String.join("", lines.subList(from, to)).repeat(times)
                + String.join("", lines.subList(to, lines.size()));
    }

    private Path out() {
        return directory.resolve("out.ndjson");
    }

    private Cli.Result copy(Case file, Path input, Object... options) {
        List<Object> command = new ArrayList<>(List.of("copy", input, out(), "--mode", "replace"));
        command.addAll(List.of(options));
        file.charset().ifPresent(charset -> command.addAll(List.of("--charset", charset)));
        return Cli.run(command.toArray());
    }

    private List<List<String>> rowsWritten() {
        return JSON.readerFor(JsonNode.class).<JsonNode>readValues(out()).readAll().stream()
                .map(CorpusTest::cells)
                .toList();
    }

    /// In the corpus, null matches the empty string.
    private static List<String> cells(JsonNode row) {
        return row.valueStream()
                .map(cell -> cell.isNull() ? "" : cell.asString())
                .toList();
    }
}
