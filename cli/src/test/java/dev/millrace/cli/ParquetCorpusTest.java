package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Reads the files of Apache's parquet-testing, which lie under MILLRACE_CORPUS.
@EnabledIfEnvironmentVariable(named = "MILLRACE_CORPUS", matches = ".+")
class ParquetCorpusTest {
    private static final Resources SMALL_SLICES =
            Resources.defaults().withThreads(3).withSliceBytes(1000);

    static List<Path> files() throws IOException {
        Path corpus = Path.of(System.getenv("MILLRACE_CORPUS"), "parquet-testing");
        return Cli.files(corpus).stream()
                .filter(name -> name.endsWith(".parquet"))
                .map(corpus::resolve)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("files")
    void readsWhatDuckDbReads(Path file) throws Exception {
        List<String> rows = ParquetJudge.ourRows(file, Resources.defaults());

        assertThat(ParquetJudge.ourRows(file, SMALL_SLICES)).isEqualTo(rows);
        if (file.getFileName().toString().startsWith("hadoop_lz4")) {
            // DuckDB lacks this codec, so the rows that the corpus records are the judge.
            JsonNode expected = new JsonMapper().readTree(Path.of(file + ".expected.json"));
            assertThat(rows)
                    .hasSize(expected.get("row_count").asInt())
                    .startsWith(expected.get("first_rows")
                            .valueStream()
                            .map(row -> row.get(0).asString() + "|")
                            .toArray(String[]::new));
        } else {
            assertThat(rows).isEqualTo(ParquetJudge.duckRows(file));
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void damageGivesAnErrorThatNamesTheFile(Path file, @TempDir Path directory) throws IOException {
        ParquetDamageTest.damage(Files.readAllBytes(file), Files.size(file) > 50_000 ? 5 : 40, directory);
    }
}
