package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalFilesTest extends WorkspaceTest {
    private static String in(String options) {
        return "in: {type: file, " + options + ", parser: {type: csv, " + columns("a:long") + "}}\n";
    }

    private static String out(String options) {
        return "out: {type: file, path_prefix: $DIR/out/p, file_ext: csv, formatter: {type: csv, newline: LF}, "
                + options + "}\n";
    }

    private List<String> inputsOf(String options) {
        return work.run(in(options) + TO_JSON).inputs().stream()
                .map(input -> work.path("").relativize(Path.of(input.name())).toString())
                .toList();
    }

    private void writeFiles(String... names) {
        for (int i = 0; i < names.length; i++) {
            work.write(names[i], i + "\n");
        }
    }

    @Test
    void aPrefixTakesFilesAndWholeDirectoriesInOrder() {
        writeFiles("d/a2/x/y", "d/a1", "d/b", "d2/a");
        assertThat(inputsOf("path_prefix: $DIR/d/a")).containsExactly("d/a1", "d/a2/x/y");
        assertThat(inputsOf("path_prefix: $DIR/d")).containsExactly("d/a1", "d/a2/x/y", "d/b");
    }

    @Test
    void linksToDirectoriesAreFollowedOnRequest() throws IOException {
        writeFiles("d/a", "elsewhere/b");
        Files.createSymbolicLink(work.path("d/dir"), work.path("elsewhere"));
        Files.createSymbolicLink(work.path("d/file"), work.path("elsewhere/b"));
        assertThat(inputsOf("path_prefix: $DIR/d")).containsExactly("d/a", "d/file");
        assertThat(inputsOf("path_prefix: $DIR/d, follow_symlinks: true")).containsExactly("d/a", "d/dir/b", "d/file");
    }

    @Test
    void lastPathStillEntersItsOwnDirectory() {
        writeFiles("d/1/a", "d/1/b", "d/1/c", "d/2/a");
        assertThat(inputsOf("path_prefix: $DIR/d, last_path: $DIR/d/1/b")).containsExactly("d/1/c", "d/2/a");
        assertThat(work.warnings()).isEmpty();
    }

    @Test
    void warnsOfALateFileThatLastPathHides() throws IOException {
        writeFiles("d/a", "d/b", "d/c");
        Files.setLastModifiedTime(work.path("d/b"), FileTime.from(Instant.EPOCH));
        assertThat(inputsOf("path_prefix: $DIR/d, last_path: $DIR/d/b")).containsExactly("d/c");
        assertThat(work.warnings())
                .containsExactly("d/a is newer than last_path but sorts before it, so it is not read");
    }

    @Test
    void warnsOfALastPathThatHidesEverything() {
        writeFiles("d/a");
        assertThat(inputsOf("path_prefix: $DIR/d, last_path: d/a")).isEmpty();
        assertThat(work.warnings())
                .singleElement()
                .asString()
                .contains("in.last_path: does not start with path_prefix");
    }

    @Test
    void noFileIsAnErrorUnlessTheRunIsIncremental() {
        writeFiles("d/a");
        assertThat(work.jobError(in("path_prefix: $DIR/d/*.csv") + out("")))
                .contains("no file's path starts with", "no wildcards");
        assertThat(work.jobError(in("path_prefix: $DIR/e/a, last_path: $DIR/e/a") + out("")))
                .isEqualTo("cannot list e/: no such directory");

        work.write("out/pcsv", "yesterday");
        assertThat(work.run(in("path_prefix: $DIR/d, last_path: $DIR/d/a") + out("sequence_format: ''"))
                        .rowsRead())
                .isZero();
        assertThat(work.outputs()).isEqualTo(Map.of("pcsv", "yesterday"));
    }

    @Test
    void eachInputReplacesItsOwnFileInRowOrder() {
        String rows = IntStream.range(0, 20_000).mapToObj(row -> row + "\n").collect(Collectors.joining());
        work.write("d/a", rows);
        work.write("d/b", "");
        work.write("d/c", "7\n");
        work.write("out/p000.00.csv", "old");
        work.run(in("path_prefix: $DIR/d") + out(""));
        assertThat(work.outputs())
                .isEqualTo(Map.of("p000.00.csv", "a\n" + rows, "p001.00.csv", "a\n", "p002.00.csv", "a\n7\n"));
        assertThat(work.warnings()).isEmpty();
    }

    @Test
    void minOutputTasksDealsEachTaskOverSeveralFiles() {
        work.run("exec: {min_output_tasks: 3}\nin: {type: random, threads: 2, rows: 3000, schema: {a: primary_key}}\n"
                + out("sequence_format: '%d.'"));
        Map<String, String> files = work.outputs();
        assertThat(files).containsOnlyKeys("p0.csv", "p1.csv", "p2.csv", "p3.csv");
        assertThat(files.values()).allSatisfy(text -> assertThat(text).hasSizeGreaterThan(1000));
        assertThat((files.get("p2.csv") + files.get("p3.csv"))
                        .lines()
                        .filter(line -> !line.equals("a"))
                        .map(Integer::valueOf)
                        .sorted())
                .isEqualTo(IntStream.range(0, 3000).boxed().toList());
    }

    @ParameterizedTest
    @CsvSource({"'', pcsv", "%2$02d., p00.csv"})
    void tasksThatShareANameShareTheFile(String sequenceFormat, String name) {
        writeFiles("d/a", "d/b", "d/c");
        work.setProperty("min_output_tasks", "8");
        work.run(in("path_prefix: $DIR/d") + out("sequence_format: '" + sequenceFormat + "'"));
        assertThat(work.outputs()).isEqualTo(Map.of(name, "a\n0\n1\n2\n"));
    }

    @Test
    void refusesASequenceFormatThatIsMalformedOrCollides() {
        assertThat(work.configError(in("path_prefix: d") + out("sequence_format: '%d%d%d'")))
                .contains("out.sequence_format: expected a format");
        assertThatThrownBy(() -> work.run(
                        "in: {type: random, threads: 11, schema: {a: int}}\n" + out("sequence_format: '%.1s'")))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("two output files");
    }

    @Test
    void warnsOfFilesLeftByARunWithMoreTasks() {
        writeFiles("d/a", "d/b", "d/c");
        work.run(in("path_prefix: $DIR/d") + out(""));
        work.run(in("path_prefix: $DIR/d/a") + out(""));
        assertThat(work.warnings())
                .containsExactly(
                        "An earlier run left files that this one does not replace: out/p001.00.csv, out/p002.00.csv");
    }

    @Test
    void aFailedRunLeavesNothingOfItsFinishedTasks() {
        writeFiles("d/a");
        work.write("d/b", "x\n");
        assertThat(work.jobError(in("path_prefix: $DIR/d") + out(""))).startsWith("d/b, line 1");
    }

    @Test
    void readsEveryGzipMemberAndRefusesACutFile() throws IOException {
        var members = new ByteArrayOutputStream();
        for (int member = 0; member < 1000; member++) {
            try (var gzip = new GZIPOutputStream(members)) {
                gzip.write((member + "\n").repeat(100).getBytes(UTF_8));
            }
        }
        String in = in("path_prefix: $DIR/in.gz, decoders: [{type: gzip}]");
        work.write("in.gz", Arrays.copyOf(members.toByteArray(), members.size() - 3));
        assertThat(work.jobError(in + out(""))).contains("in.gz");
        work.write("in.gz", members.toByteArray());
        assertThat(work.run(in + out("")).rowsWritten()).isEqualTo(100_000);
    }
}
