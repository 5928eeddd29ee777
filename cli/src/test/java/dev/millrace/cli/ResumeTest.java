package dev.millrace.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.state.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/// Stops a job at a fixed place, by one bad row too many, and holds the resumed run to one that was never stopped.
@Timeout(120)
class ResumeTest {
    private static final Set<Integer> BAD = Set.of(10, 40_000, 90_000, 99_000);

    @TempDir
    static Path inputs;

    @TempDir
    Path directory;

    @BeforeAll
    static void writeInputs() throws IOException {
        String csv = Orders.csv(BAD);
        Files.writeString(inputs.resolve("in.csv"), csv);
        Files.write(inputs.resolve("in.csv.gz"), Cli.gzip(csv));
        Files.writeString(inputs.resolve("in.ndjson"), Orders.ndjson(BAD));
        Path members = Files.write(inputs.resolve("members.csv.gz"), Cli.gzip(csv.substring(0, 1_000_001)));
        Files.write(members, Cli.gzip(csv.substring(1_000_001)), APPEND);
        Cli.succeeds("copy", inputs.resolve("in.csv"), inputs.resolve("in.csv.zst"), "--all-text");
        Cli.succeeds(
                "copy",
                inputs.resolve("in.csv"),
                inputs.resolve("many/in.csv.zst"),
                "--all-text",
                "--max-file-size",
                "300K");
    }

    private Path state() {
        return directory.resolve("state");
    }

    private Cli.Result copy(Path input, String run, String output, int maxErrors, Object... more) {
        Path home = directory.resolve(run);
        String[] words = output.split(" ");
        return Cli.run(Stream.of(
                        Stream.of(
                                "copy",
                                input,
                                home.resolve(words[0]),
                                "--schema",
                                Orders.SCHEMA,
                                "--max-errors",
                                maxErrors),
                        Stream.of(words).skip(1),
                        Stream.of(
                                "--rejects",
                                directory.resolve(run + ".rejects"),
                                "--report",
                                directory.resolve(run + ".json")),
                        Stream.of(more))
                .flatMap(each -> each)
                .toArray());
    }

    private void stop(Path input, String output, Object... more) {
        Cli.Result stopped = copy(
                input,
                "resumed",
                output,
                2,
                Stream.concat(Stream.of("--resume", state()), Stream.of(more)).toArray());
        assertThat(stopped.err()).contains("this is bad row 3", "The progress is kept");
    }

    private JsonNode receipt(String run) {
        return new JsonMapper().readTree(directory.resolve(run + ".json"));
    }

    @ParameterizedTest
    @CsvSource({
        "in.csv, out.csv, 30",
        "in.csv, out.csv --where id%2=0, 30",
        "in.csv.gz, out.ndjson.gz, 30",
        "members.csv.gz, out.parquet --threads 4, 30",
        "in.ndjson, out.avro, 30",
        "many, parts --to parquet --partition-by part, 30",
        "in.csv, out.csv --max-file-size 3M, 30",
        "in.csv.zst, out.csv.zst, 100"
    })
    void givesTheRowsCountsAndRejectsOfAnUnbrokenRun(String name, String output, int percent) throws IOException {
        Path input = inputs.resolve(name);
        assertThat(copy(input, "whole", output, 4).status()).isZero();
        stop(input, output);
        assertThat(directory.resolve("resumed")).doesNotExist();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(state())))
                .isEqualTo("rw-------");
        assertThat(receipt("resumed").get("status").asString()).isEqualTo("failed");

        Cli.Result resumed = copy(input, "resumed", output, 4, "--resume", state());

        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(resumed.err()).contains("Resuming after");
        assertThat(content("resumed", output)).isEqualTo(content("whole", output));
        assertThat(directory.resolve("resumed.rejects")).hasSameBinaryContentAs(directory.resolve("whole.rejects"));
        for (String count : List.of("rows_read", "rows_written", "rows_rejected", "rows_filtered")) {
            assertThat(receipt("resumed").get(count)).isEqualTo(receipt("whole").get(count));
        }
        assertThat(receipt("resumed").get("bytes_read").asLong())
                .isLessThanOrEqualTo(receipt("whole").get("bytes_read").asLong() * percent / 100);
        assertThat(Cli.files(directory)).noneMatch(file -> file.contains("millrace") || file.startsWith("state"));
    }

    /// A digest of the rows in their order, by a reader that is not ours.
    private String content(String run, String output) throws IOException {
        Path home = directory.resolve(run);
        if (output.contains("avro")) {
            var rows = new StringBuilder();
            try (var reader =
                    new DataFileReader<GenericRecord>(home.resolve(output).toFile(), new GenericDatumReader<>())) {
                reader.forEach(row -> rows.append(row.get(0)).append(row.get(2)));
            }
            return Digest.of(rows.toString()).sha256();
        }
        String reader =
                output.contains("parquet") ? "read_parquet" : output.contains("json") ? "read_json" : "read_csv";
        return DuckJudge.row("SET threads = 1; SELECT count(*), md5(string_agg(concat(id, part, note))) FROM " + reader
                + "('" + home + "/**')");
    }

    @Test
    void reportsTheTrueLineAfterResuming() {
        Path input = inputs.resolve("in.csv.gz");
        stop(input, "out.csv");

        assertThat(copy(input, "resumed", "out.csv", 3, "--resume", state()).err())
                .contains("Resuming after", "line 198002");
    }

    @Test
    void refusesAChangedInputOrOptionUntilCleanedUp() throws IOException {
        Path input = Files.copy(inputs.resolve("in.csv"), directory.resolve("in.csv"));
        stop(input, "out.csv");

        assertThat(copy(input, "resumed", "out.csv --null x", 4, "-r", state()).err())
                .contains("the settings changed");
        Files.writeString(input, "1,1,a\n", APPEND);
        assertThat(copy(input, "resumed", "out.csv", 4, "-r", state()).err()).contains("the inputs changed");

        Cli.succeeds("cleanup", directory.resolve("resumed/out.csv"));
        assertThat(Cli.files(directory)).anyMatch(file -> file.startsWith(".millrace-"));
        Cli.succeeds("cleanup", directory.resolve("resumed/out.csv"), "--resume", state());
        assertThat(Cli.files(directory)).containsExactly("in.csv", "resumed.json");
    }

    @Test
    void refusesToGoOnWithoutWhatWasStaged() {
        stop(inputs.resolve("in.csv"), "out.csv");
        Cli.succeeds("cleanup", directory, "--older-than", "0s");

        assertThat(copy(inputs.resolve("in.csv"), "resumed", "out.csv", 4, "-r", state())
                        .err())
                .contains("out.csv is gone", "millrace cleanup");
    }

    @Test
    void cleansUpWhatWasStagedBeforeItsDirectoryWasMade() throws IOException {
        stop(inputs.resolve("in.csv"), "day/out.csv");
        Files.createDirectories(directory.resolve("resumed/day"));
        Files.createDirectories(directory.resolve("other"));

        Cli.succeeds("cleanup", directory.resolve("other/out.csv"), "--older-than", "0s");
        assertThat(Cli.files(directory)).anyMatch(file -> file.startsWith(".millrace-"));
        Cli.succeeds("cleanup", directory.resolve("resumed/day/out.csv"), "--older-than", "0s");
        assertThat(Cli.files(directory)).noneMatch(file -> file.startsWith(".millrace-"));
    }

    /// A directory among the old table's files stops their removal, as a kill would.
    @Test
    void cleansUpTheRowsOfATableThatWasReplaced() throws IOException {
        Path input = Files.writeString(directory.resolve("in.csv"), "a\n1\n");
        Path data = directory.resolve("data");
        Cli.succeeds("copy", input, "table:t", "--path", directory);
        String old = Cli.files(data).getFirst();
        Path obstacle = Files.createDirectories(data.resolve(old + ".tmp/x"));
        assertThat(Cli.run("copy", input, "table:t", "--path", directory, "--mode", "replace")
                        .err())
                .contains("cannot delete");
        Files.delete(obstacle);

        Cli.succeeds("cleanup", "table:t", "--path", directory);
        assertThat(Cli.files(data)).singleElement().isNotEqualTo(old);
        assertThat(Cli.csv(directory, "table:t", "--path", directory)).containsExactly("a", "1");
    }

    @Test
    void appendsTheSameInputsOnlyOnce() throws IOException {
        Path input = Files.writeString(directory.resolve("in.csv"), "a\n1\n");
        Path output = directory.resolve("out.csv");
        Object[] command = {"copy", input, output, "--all-text", "--mode", "append", "--resume", state()};
        Cli.succeeds(command);
        Cli.succeeds(command);
        Files.writeString(input, "a\n22\n");
        Cli.succeeds(command);

        assertThat(output).hasContent("a\n1\n22\n");
    }

    /// The receipt cannot be written, which ends the run between its commit and its last step.
    @ParameterizedTest
    @ValueSource(strings = {"create", "append"})
    void loadsALocalTableOnce(String mode) throws IOException {
        Path input = Files.writeString(directory.resolve("in.csv"), "a\n1\n");
        Object[] command = {
            "copy", input, "table:t", "--path", directory, "--all-text", "--mode", mode, "--resume", state()
        };
        assertThat(Cli.run(Stream.concat(Stream.of(command), Stream.of("--report", "/dev/full"))
                                .toArray())
                        .err())
                .contains("No space left");
        Cli.succeeds(command);

        Cli.succeeds("copy", "table:t", directory.resolve("out.csv"), "--path", directory);
        assertThat(directory.resolve("out.csv")).hasContent("a\n1\n");
    }

    @Test
    void resumesWithTheColumnsThatWereWidened() throws IOException {
        String csv = Orders.csv(Set.of()).replace("\n33333,", "\n33333.5,").replace("\n90000,", "\n90000,1,too,many,");
        Path input = Files.writeString(directory.resolve("in.csv"), csv.replace("\n91000,", "\n91000,1,too,many,"));
        Path output = directory.resolve("out.parquet");
        Path rejects = directory.resolve("rejects");
        Cli.Result stopped = Cli.run("copy", input, output, "-r", state(), "--rejects", rejects, "--max-errors", 1);
        assertThat(stopped.err()).contains("starting again", "The progress is kept");

        Cli.Result resumed = Cli.run("copy", input, output, "-r", state(), "--rejects", rejects, "--max-errors", 2);

        assertThat(resumed.err())
                .contains("Resuming after", "Done: 99,998 rows")
                .doesNotContain("starting again");
        assertThat(DuckJudge.row("SELECT count(*) FROM '" + output + "' WHERE id::DOUBLE = 33333.5"))
                .isEqualTo("1");
        assertThat(Cli.files(directory)).containsExactly("in.csv", "out.parquet", "rejects");
    }

    @Test
    void keepsNothingOfAJobThatFailsAtOnce() throws IOException {
        assertThat(copy(inputs.resolve("in.csv"), "resumed", "out.csv", 0, "--resume", state())
                        .status())
                .isOne();

        assertThat(Cli.files(directory)).containsExactly("resumed.json");
    }

    @Test
    void refusesStreams() {
        assertThat(Cli.run("copy", inputs.resolve("in.csv"), "-", "--all-text", "--resume", state())
                        .err())
                .contains("--resume does not work with standard output");
        assertThat(Cli.run("copy", "-", "null:", "--all-text", "--resume", state())
                        .err())
                .contains("--resume does not work with standard input");
        assertThat(state()).doesNotExist();
    }

    @Test
    void resumesAConfigOfManyTasks() throws IOException {
        Path config = Files.writeString(directory.resolve("job.yml"), """
                exec: {min_output_tasks: 1}
                in:
                  type: file
                  path_prefix: %s/many/
                  decoders: [{type: zstd}]
                  parser: {type: csv, skip_header_lines: 1, newline: LF, escape: '"',
                           columns: [{name: id, type: long}, {name: part, type: long}, {name: note, type: string}]}
                out: {type: file, path_prefix: %s/out/, file_ext: csv, formatter: {type: csv, newline: LF}}
                """.formatted(inputs, directory));
        Path rejects = directory.resolve("rejects");
        assertThat(Cli.run("run", config, "-r", state(), "--max-errors", 2, "--rejects", rejects)
                        .err())
                .contains("The progress is kept");

        Cli.Result resumed = Cli.run("run", config, "-r", state(), "--max-errors", 4, "--rejects", rejects);

        assertThat(resumed.err()).contains("Resuming after", "Done");
        assertThat(DuckJudge.row("SELECT count(*) = 99996 AND count(DISTINCT id) = 99996 FROM read_csv('" + directory
                        + "/out/*')"))
                .isEqualTo("true");
        assertThat(state()).doesNotExist();
    }
}
