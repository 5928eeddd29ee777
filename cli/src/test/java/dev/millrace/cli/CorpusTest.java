package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Reads every delimited file of a corpus in its stated dialect. MILLRACE_CORPUS names a directory in which each input
/// has its right result beside it, as `NAME.expected.json`.
@EnabledIfEnvironmentVariable(named = "MILLRACE_CORPUS", matches = ".+")
class CorpusTest {
    private static final String SUFFIX = ".expected.json";
    private static final JsonMapper JSON = new JsonMapper();
    private static final Map<String, String> FLAGS = Map.of(
            "delimiter",
            "--delimiter",
            "quote",
            "--quote",
            "escape",
            "--escape",
            "skip_lines",
            "--skip-lines",
            "encoding",
            "--charset");

    @TempDir
    Path directory;

    static List<String> inputs() throws IOException {
        Path corpus = Path.of(System.getenv("MILLRACE_CORPUS"));
        return Cli.files(corpus).stream()
                .filter(name -> name.endsWith(SUFFIX) && !name.matches(".*\\.(parquet|ndjson)\\..*"))
                .map(name -> corpus.resolve(name.substring(0, name.length() - SUFFIX.length()))
                        .toString())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("inputs")
    void givesTheRightRowsOrRefusesADamagedFile(String input) throws IOException {
        JsonNode expected = JSON.readTree(Path.of(input + SUFFIX));
        List<List<String>> rows = rows(expected.has("rows") ? expected.get("rows") : expected.path("first_rows"));
        Path out = directory.resolve("out.ndjson");
        Cli.Result result = Cli.run(command(
                input, out, expected, rows.isEmpty() ? 1 : rows.getFirst().size()));

        if (expected.has("error") || (expected.has("damaged_row") && result.status() != 0)) {
            assertThat(result.status()).isEqualTo(1);
            assertThat(out).doesNotExist();
            return;
        }
        assertThat(result.status()).as(result.err()).isZero();
        List<List<String>> actual =
                rows(Files.readAllLines(out).stream().map(JSON::readTree).toList());
        assertThat(actual).hasSize(expected.path("row_count").asInt(rows.size()));
        assertThat(actual.subList(0, rows.size())).isEqualTo(rows);
    }

    private static Object[] command(String input, Path out, JsonNode expected, int width) {
        JsonNode names = expected.path("columns");
        String schema = IntStream.range(0, Math.max(names.size(), width))
                .mapToObj(column -> "c" + column + " Nullable(String)")
                .collect(Collectors.joining(", "));
        List<Object> command = new ArrayList<>(List.of("copy", input, out, "--schema", schema, "--from", "csv"));
        command.add(names.isArray() ? "--header" : "--no-header");
        FLAGS.forEach((key, flag) -> {
            JsonNode value = expected.path("dialect").path(key);
            if (value.isValueNode() && !value.isNull()) {
                command.addAll(List.of(flag, value.asString()));
            }
        });
        return command.toArray();
    }

    /// In the corpus, null matches the empty string.
    private static List<List<String>> rows(Iterable<JsonNode> rows) {
        List<List<String>> cells = new ArrayList<>();
        rows.forEach(row -> cells.add(row.valueStream()
                .map(cell -> cell.isNull() ? "" : cell.asString())
                .toList()));
        return cells;
    }
}
