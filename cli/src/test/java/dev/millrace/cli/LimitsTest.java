package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Input far past the limits is refused after a bounded part of it, although bad rows are allowed.
class LimitsTest {
    private static final String SCHEMA = "a Int64, b String";

    /// What leaves the whole process under 512 MiB.
    private static final Map<String, String> SMALL_HEAP = Map.of("JAVA_TOOL_OPTIONS", "-Xmx350m -Xmn24m");

    @TempDir
    Path directory;

    /// Most of it is a hole, which takes no space.
    private Path tenGigabytes(String name, String start) throws IOException {
        Path path = Files.writeString(directory.resolve(name), start);
        try (var file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(10L << 30);
        }
        return path;
    }

    private Path config(Path in, String parser, String columns) throws IOException {
        return Files.writeString(directory.resolve("job.yml"), """
                in: {type: file, path_prefix: '%s', parser: {%s, columns: [%s]}}
                out: {type: 'null'}
                """.formatted(in, parser, columns));
    }

    private void expectRefusal(Path in, String parser, String problem) throws IOException {
        Path config = config(in, parser, "{name: a, type: long}, {name: b, type: string}");
        String declared = "SELECT * FROM file('%s', 'auto', '%s') FORMAT Null".formatted(in, SCHEMA);

        assertThat(refusal("copy", in, "null:", "--schema", SCHEMA)).contains(in.toString(), problem);
        assertThat(refusal("run", config)).contains(in.toString(), problem);
        assertThat(refusal("sql", declared)).contains(in.toString(), problem);
        assertThat(refusal("copy", in, "null:", "--all-text")).contains(in.toString(), problem);
        assertThat(refusal("sql", "SELECT * FROM file('" + in + "') FORMAT Null"))
                .contains(in.toString(), problem);
    }

    private static String refusal(Object... command) {
        Cli.Result result = Cli.run(Stream.concat(Stream.of(command), Stream.of("--max-errors", 100))
                .toArray());
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        return result.err();
    }

    @ParameterizedTest
    @CsvSource({"in.csv, csv", "in.ndjson, jsonl"})
    void aFileWithNoLineEnd(String name, String parser) throws IOException {
        expectRefusal(
                tenGigabytes(name, (parser.equals("csv") ? "" : "{\"b\":\"") + "x".repeat(40 << 20)),
                "type: " + parser,
                "32 MiB");
    }

    @Test
    void valuesNestedAHundredThousandDeep() throws IOException {
        String text = "{\"a\":1,\"b\":\"x\"}\n{\"a\":2,\"b\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}\n";

        expectRefusal(
                Files.writeString(directory.resolve("in.ndjson"), text), "type: json", "nested more than 1000 deep");
    }

    @Test
    void aHundredThousandColumns() throws IOException {
        String names = IntStream.range(0, 100_000).mapToObj(i -> "n" + i).collect(Collectors.joining(",", "", "\n"));
        Path in = Files.writeString(directory.resolve("in.csv"), names);

        assertThat(Cli.run("copy", in, "null:", "--all-text", "--header").err()).contains("at most 20000 columns");
    }

    @Test
    void anUnclosedQuoteBeforeEndlessRows() throws Exception {
        Process copy =
                Cli.start(SMALL_HEAP, "copy", "-", "null:", "--schema", SCHEMA, "--max-errors", 100, "--threads", 8);
        byte[] rows = "2,a row\n".repeat(10_000).getBytes(UTF_8);
        long sent = 0;
        try (OutputStream in = copy.getOutputStream()) {
            for (in.write("1,\"open\n".getBytes(UTF_8)); sent < 10L << 30; sent += rows.length) {
                in.write(rows);
            }
        } catch (IOException _) {
            // The job has stopped reading.
        }

        assertThat(Cli.finish(copy, new byte[0]).err()).contains("line 1, column 2", "32 MiB", "unclosed quote");
        assertThat(sent).isLessThan(128 << 20);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"1990000 | Done: 1,990,000 rows", "7500000 | more than 4000000 fields"})
    void anUnclosedQuoteBeforeMillionsOfShortRows(int rows, String outcome) throws Exception {
        Path in = Files.writeString(directory.resolve("in.csv"), "1,\"open\n" + "1,2\n".repeat(rows));
        Path rejects = directory.resolve("rejects");

        Process copy =
                Cli.start(SMALL_HEAP, "copy", in, "null:", "--schema", SCHEMA, "--max-errors", 1, "--rejects", rejects);

        assertThat(Cli.finish(copy, new byte[0]).err()).contains(outcome);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"type: csv, allow_optional_columns: true | 1", "type: jsonl | {}"})
    void veryShortRowsOfHundredsOfColumnsFitInMemory(String parser, String row) throws Exception {
        Path in = Files.writeString(directory.resolve("in"), (row + "\n").repeat(100_000));
        String columns = IntStream.range(0, 500)
                .mapToObj(i -> "{name: c" + i + ", type: long}")
                .collect(Collectors.joining(","));

        Cli.Result result =
                Cli.finish(Cli.start(SMALL_HEAP, "run", config(in, parser, columns), "--threads", 2), new byte[0]);
        assertThat(result.err()).contains("Done: 100,000 rows");
    }
}
