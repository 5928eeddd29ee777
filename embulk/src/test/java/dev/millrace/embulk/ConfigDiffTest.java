package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConfigDiffTest extends WorkspaceTest {
    private static final String JOB =
            "in: {type: file, path_prefix: $DIR/d, parser: {type: csv, " + columns("a:long") + "}}\n" + TO_JSON;

    private List<String> runAfterAdding(String... names) {
        for (String name : names) {
            work.write(name, "1\n");
        }
        return work.runWithDiff(JOB);
    }

    private String diff() {
        return work.relative(work.text("diff.yml"));
    }

    private void setTime(String name, Instant time) throws IOException {
        Files.setLastModifiedTime(work.path(name), FileTime.from(time));
    }

    @Test
    void eachFileIsLoadedOnceHoweverLateItComes() throws IOException {
        assertThat(runAfterAdding("d/b", "d/d")).containsExactly("d/b", "d/d");
        assertThat(diff())
                .startsWith("in:\n  last_path: d/d\n  millrace:\n    version: 1\n")
                .endsWith("out: {}\n");

        work.write("d/a", "1\n");
        setTime("d/a", Instant.EPOCH);
        assertThat(runAfterAdding("d/c/x")).containsExactly("d/a", "d/c/x");
        assertThat(diff()).contains("last_path: d/d\n");
        assertThat(runAfterAdding("d/e", "d/0")).containsExactly("d/0", "d/e");
        assertThat(runAfterAdding()).isEmpty();
        assertThat(work.warnings()).isEmpty();
    }

    @Test
    void noNewFileChangesNothing() {
        runAfterAdding("d/a");
        work.write("diff.yml", "# kept\n" + work.text("diff.yml"));
        String before = diff();

        assertThat(runAfterAdding()).isEmpty();
        assertThat(diff()).isEqualTo(before);
        assertThat(work.outputs()).isEqualTo(Map.of("rows", "{\"a\":1}\n"));
        assertThat(work.path("").toFile().list()).containsExactlyInAnyOrder("d", "diff.yml", "job.yml", "out");
    }

    @Test
    void noNewFileAsksNothingOfATableThatWouldBeReplaced() throws IOException {
        runAfterAdding("d/a");
        try (var server = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0))) {
            String out = "out: {type: clickhouse, host: 127.0.0.1, port: %d, table: t, mode: replace, "
                    + "timeout_sec: 1, retry_limit: 0}";
            work.runWithDiff(
                    JOB.replace(TO_JSON, out.replace("%d", "" + server.socket().getLocalPort())));

            server.configureBlocking(false);
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void aFirstRunMayFindNothing() throws IOException {
        Files.createDirectory(work.path("d"));

        assertThat(runAfterAdding()).isEmpty();
        assertThat(diff()).isEqualTo("in: {}\nout: {}\n");
        assertThat(work.warnings()).singleElement().asString().contains("no file's path starts with");
        assertThat(runAfterAdding("d/a")).containsExactly("d/a");
    }

    @Test
    void aFailedRunRecordsNothing() {
        work.write("d/b", "x\n");
        assertThatThrownBy(() -> runAfterAdding("d/a")).hasMessageContaining("d/b, line 1");

        assertThat(work.path("diff.yml")).doesNotExist();
        assertThat(runAfterAdding("d/b")).containsExactly("d/a", "d/b");
    }

    @Test
    void takesOverFromEmbulkEvenIfNothingIsNew() {
        work.write("diff.yml", "in: {last_path: " + work.path("d/c") + "}\nout: {}\n");

        assertThat(runAfterAdding("d/a", "d/c")).isEmpty();
        assertThat(runAfterAdding("d/b", "d/d")).containsExactly("d/b", "d/d");
    }

    @Test
    void aLastPathThatSomeoneElseHasMovedHasTheLastWord() {
        runAfterAdding("d/a", "d/b", "d/c");
        work.write("diff.yml", work.text("diff.yml").replace("/d/c\n", "/d/a\n"));
        assertThat(runAfterAdding()).containsExactly("d/b", "d/c");

        work.write("diff.yml", work.text("diff.yml").replace("/d/c\n", "/d/e\n"));
        assertThat(runAfterAdding("d/d", "d/e", "d/f")).containsExactly("d/f");
    }

    @Test
    void aFileThatIsTouchedOrComesBackIsNotLoadedAgain() throws IOException {
        runAfterAdding("d/a", "d/b");
        Files.delete(work.path("d/a"));
        runAfterAdding("d/c");
        work.write("d/a", "1\n");
        setTime("d/a", Instant.now().plusSeconds(60));

        assertThat(runAfterAdding()).isEmpty();
        assertThat(work.warnings()).containsExactly("d/a changed after being loaded; a name is loaded only once");
    }

    @Test
    void anEmptyFileIsLoadedOnceItIsFilled() {
        work.write("d/a", "");
        runAfterAdding("d/b");

        assertThat(runAfterAdding()).isEmpty();
        assertThat(runAfterAdding("d/a")).containsExactly("d/a");
    }

    @Test
    void aDiffIsMergedByKeyAndPositionAndBlamedForItsOwnFaults() {
        String job = "base: &base {type: file, path_prefix: $DIR/d, parser: {type: csv, " + columns("a:long b:long")
                + "}}\nin: {<<: *base}\n" + TO_JSON;
        work.write("d/a", "1,2\n");
        work.write("diff.yml", "in: {parser: {columns: [{type: string}]}}\n");
        work.runWithDiff(job);

        assertThat(work.text("out/rows")).isEqualTo("{\"a\":\"1\",\"b\":2}\n");
        assertThat(diff()).contains("type: string", "last_path: d/a");
        work.write("diff.yml", "in:\n  last_pat: x\n");
        assertThatThrownBy(() -> work.runWithDiff(job)).hasMessageContaining("diff.yml, line 2: in.last_pat: unknown");
    }

    @Test
    void refusesARecordThatIsNewerOrDamaged() {
        runAfterAdding("d/a");
        String diff = work.text("diff.yml");

        work.write("diff.yml", diff.replace("version: 1", "version: 2"));
        assertThatThrownBy(this::runAfterAdding).hasMessageContaining("line 4: in.millrace.version: a newer millrace");
        work.write("diff.yml", diff.replaceFirst("files: .*", "files: ''"));
        assertThatThrownBy(this::runAfterAdding).hasMessageContaining("the record of loaded files is damaged");
    }

    @Test
    void twoRunsCannotShareADiff() {
        var other = new Invocation(work.config(JOB), work.path("diff.yml"), null, Map.of(), Map.of());
        try (var _ = NextRun.claim(other)) {
            assertThatThrownBy(() -> runAfterAdding("d/a")).hasMessageStartingWith("another run is using");
        }
        assertThat(runAfterAdding()).containsExactly("d/a");
    }
}
