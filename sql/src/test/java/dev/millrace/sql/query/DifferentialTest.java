package dev.millrace.sql.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs the [Case]s in `differential/` here and on ClickHouse. `-Dcases=REGEX` picks files by name.
class DifferentialTest {
    private static final Path DIRECTORY = Path.of("src/test/resources/differential");
    private static final Engines ENGINES = new Engines();

    @BeforeAll
    static void createTables() throws IOException {
        assertThat(ENGINES.check(Case.read(DIRECTORY.resolve("tables.sql")))).isEmpty();
    }

    @AfterAll
    static void close() {
        ENGINES.close();
    }

    static List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(DIRECTORY)) {
            return files.map(file -> file.getFileName().toString().replace(".sql", ""))
                    .filter(name -> !name.equals("tables") && name.matches(System.getProperty("cases", ".*")))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void agreesOnGeneratedQueries() {
        var generator = new QueryGenerator(Long.getLong("seed", 1));
        assertThat(ENGINES.check(Stream.generate(generator::query)
                        .limit(Long.getLong("queries", 200))
                        .map(sql -> Case.of("* " + sql))
                        .toList()))
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("files")
    void agreesWithClickHouse(String file) throws IOException {
        assertThat(ENGINES.check(Case.read(DIRECTORY.resolve(file + ".sql"))))
                .as(file)
                .isEmpty();
    }
}
