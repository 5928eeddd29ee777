package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// `copy` from `key=value` directories.
class HiveCopyTest {
    private static final String SCHEMA = "n Int64, k Nullable(String)";

    @TempDir
    Path directory;

    private Path partitioned(String format, List<String> lines) throws IOException {
        Path lake = directory.resolve("env=test/lake");
        Path source = Files.write(directory.resolve("in.csv"), lines);
        Cli.succeeds("copy", source, lake, "--to", format, "--schema", SCHEMA, "--partition-by", "k");
        return lake;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            parquet | 2024-02-29;2024-03-01
            avro    | 007;8
            native  | 1.50;2;-0
            parquet | only
            parquet | 1;;2
            avro    | a/b=c%2F;"";__HIVE_DEFAULT_PARTITION__;
            native  | 2024-02-29T01:02:03;2024-02-29 01:02:03
            """)
    void aRoundTripGivesTheSameRows(String format, String values) throws IOException {
        List<String> lines = new ArrayList<>(List.of("n,k"));
        for (String value : values.split(";", -1)) {
            lines.add(lines.size() + "," + value);
        }
        assertThat(Cli.csv(directory, partitioned(format, lines))).containsExactlyInAnyOrderElementsOf(lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "ndjson.gz"})
    void textKeepsTheColumnWhetherOrNotItIsDeclared(String format) throws IOException {
        List<String> lines = List.of("n,k", "1,01", "2,x");
        Path lake = partitioned(format, lines);
        assertThat(Cli.csv(directory, lake, "--all-text")).isEqualTo(lines);
        assertThat(Cli.csv(directory, lake, "--schema", "n Int64")).isEqualTo(lines);
        assertThat(Cli.csv(directory, lake + "/k={01,x}/*", "--schema", SCHEMA)).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "native"})
    void aSchemaPicksAndTypesTheColumn(String format) throws IOException {
        Path lake = partitioned(format, List.of("n,k", "1,01", "2,300"));
        assertThat(Cli.csv(directory, lake, "--schema", "k UInt16, n Int8")).containsExactly("k,n", "1,1", "300,2");
        assertThat(Cli.csv(directory, lake, "--schema", "n Int8")).containsExactly("n", "1", "2");
        assertThat(Cli.csv(directory, lake, "--schema", "k String")).containsExactly("k", "01", "300");
        assertThat(Cli.run("copy", lake, "null:", "--schema", "n Int8, k UInt8").err())
                .contains("the value '300'");
        assertThat(Cli.csv(directory, lake.resolve("k=01"))).containsExactly("n", "1");
        assertThat(Cli.csv(directory, lake.resolve("k=01"), "--schema", SCHEMA)).containsExactly("n,k", "1,01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "native", "csv", "ndjson"})
    void aColumnThatTheFilesHoldIsTakenFromThem(String format) throws IOException {
        List<String> lines = List.of("n,k", "1,inside");
        Path source = Files.write(directory.resolve("in.csv"), lines);
        Cli.succeeds("copy", source, directory.resolve("lake/k=outside/a." + format), "--schema", SCHEMA);
        assertThat(Cli.csv(directory, directory.resolve("lake"), "--schema", SCHEMA))
                .isEqualTo(lines);
    }
}
