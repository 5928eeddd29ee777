package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// `run` with both `-c` and `-r` loads each file once, wherever it is stopped and whatever arrives meanwhile.
@Timeout(120)
class IncrementalResumeTest {
    @TempDir
    Path directory;

    private Path config;
    private Path diff;

    @BeforeEach
    void prepare() throws IOException {
        Files.createDirectory(directory.resolve("in"));
        diff = directory.resolve("diff.yml");
        writeConfig("{type: file, path_prefix: %s/out, sequence_format: '', file_ext: .csv, formatter: {type: csv}}"
                .formatted(directory));
    }

    private void writeConfig(String out) throws IOException {
        config = Files.writeString(directory.resolve("job.yml"), """
                in: {type: file, path_prefix: %s/in/, parser: {type: csv, skip_header_lines: 1, escape: '"',
                     columns: [{name: id, type: long}, {name: part, type: long}, {name: note, type: string}]}}
                out: %s
                """.formatted(directory, out));
    }

    private void arrives(String name, int id) throws IOException {
        Files.writeString(directory.resolve("in").resolve(name), "id,part,note\n" + id + ",0,x\n");
    }

    private Cli.Result run(Object... more) {
        Stream<Object> command = Stream.of("run", config, "-c", diff, "-r", directory.resolve("state"));
        return Cli.run(Stream.concat(command, Stream.of(more)).toArray());
    }

    private Cli.Result allowing(int errors) {
        return run("--max-errors", errors, "--rejects", directory.resolve("rejects"));
    }

    private String output(String aggregate) {
        return DuckJudge.row("SELECT " + aggregate + " FROM read_csv('" + directory.resolve("out.csv") + "')");
    }

    private void stopHalfWay() throws IOException {
        Files.writeString(directory.resolve("in/m.csv"), Orders.csv(Set.of(10, 90_000)));
        assertThat(allowing(1).err()).contains("The progress is kept");
        assertThat(diff).doesNotExist();
    }

    @Test
    void finishesItsOwnFilesAndLeavesNewOnesToTheNextRun() throws IOException {
        stopHalfWay();
        arrives("a.csv", -1);
        arrives("z.csv", -2);

        assertThat(allowing(2).err()).contains("Resuming after", "Done: 99,998 rows");
        assertThat(run().status()).isZero();

        assertThat(output("string_agg(id, ' ')")).isEqualTo("-1 -2");
        assertThat(run().err()).contains("No new files");
        assertThat(directory.resolve("state")).doesNotExist();
    }

    @Test
    void gathersTheRejectsOfAllRuns() throws IOException {
        for (String name : List.of("a", "b")) {
            Files.writeString(directory.resolve("in").resolve(name), "id,part,note\n1,0,x\n" + name + ",0,x\n");
            assertThat(allowing(1).status()).isZero();
        }
        assertThat(allowing(1).err()).contains("No new files");

        assertThat(DuckJudge.row("SELECT string_agg(raw, ' ') FROM read_json('" + directory.resolve("rejects") + "')"))
                .isEqualTo("a,0,x b,0,x");
    }

    /// The commit itself takes the name here, as another program might during the run.
    @Test
    void recordsItsFilesThoughTheNameForRejectsIsTaken() throws IOException {
        Files.writeString(directory.resolve("in/a"), "id,part,note\n1,0,x\nbad,0,x\n");

        Cli.Result result = run("--max-errors", 1, "--rejects", directory.resolve("out.csv"));

        Path elsewhere = Path.of(result.err().replaceFirst("(?s).* kept in ([^\n]*).*", "$1"));
        assertThat(Files.move(elsewhere, directory.resolve("rejects")))
                .content()
                .contains("bad,0,x");
        assertThat(result.status()).isZero();
        assertThat(run().err()).contains("No new files");
    }

    @Test
    void refusesFilesThatAnotherJobHasLoadedMeanwhile() throws IOException {
        stopHalfWay();
        Cli.succeeds("run", config, "-c", diff, "--max-errors", 2, "--rejects", directory.resolve("other"));

        assertThat(allowing(2).err()).contains("the inputs changed");
    }

    /// The receipt cannot be written, which ends the run after its commit and its diff. With the earlier diff put back,
    /// it has ended between the two.
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void doesNotRepeatAnAppend(boolean diffWasWritten) throws IOException {
        ClickHouseServer server = ClickHouseServer.shared();
        String database = server.newDatabase();
        writeConfig("{type: clickhouse, host: 127.0.0.1, port: %d, database: %s, table: t, mode: append}"
                .formatted(server.port(), database));
        arrives("a.csv", 1);
        assertThat(run().status()).isZero();
        String earlier = Files.readString(diff);
        arrives("b.csv", 2);
        assertThat(run("--report", "/dev/full").err()).contains("No space left");
        if (!diffWasWritten) {
            Files.writeString(diff, earlier);
        }
        arrives("c.csv", 3);

        for (int night = 0; night < 4; night++) {
            Cli.Result result = run();
            assertThat(result.status()).as(result.err()).isZero();
            assertThat(result.err()).doesNotContain("WARN");
        }
        assertThat(server.query("SELECT id FROM " + database + ".t ORDER BY id"))
                .isEqualTo("1\n2\n3\n");
    }

    @Test
    void knowsItsJobInAConfigThatItHasRewritten() throws IOException {
        arrives("a.csv", 1);
        Object[] command = {"run", config, "-o", config, "-r", directory.resolve("state"), "--report", "/dev/full"};
        assertThat(Cli.run(command).err()).contains("No space left");

        command[command.length - 1] = directory.resolve("receipt.json");
        Cli.succeeds(command);
    }
}
