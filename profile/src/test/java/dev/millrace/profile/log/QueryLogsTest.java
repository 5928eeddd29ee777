package dev.millrace.profile.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Field;
import dev.millrace.profile.Frame;
import dev.millrace.profile.Profile;
import dev.millrace.profile.Profiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryLogsTest {
    private static final Frame INNER = new Frame("a.B.\"inner\"", "a/B.java:12", false);
    private static final Frame OUTER = new Frame("a.B.outer", "a/B.java:3", false);
    private static final Profile PROFILE = Profiles.of("worker-0", List.of(INNER, OUTER), 600);
    private static final int APPENDS = 500;

    @TempDir
    Path directory;

    /// Appends from a process of its own.
    static final class Appender {
        private Appender() {}

        public static void main(String[] arguments) throws IOException {
            var files = new QueryFiles(Path.of(arguments[0]), 20_000);
            for (int i = 0; i < APPENDS; i++) {
                files.append(entry(arguments[1] + i, ""));
            }
        }
    }

    @Test
    void aMissingDirectoryReadsAsEmptyAndStaysMissing() {
        var logs = new QueryLogs(directory.resolve("logs"));
        assertThat(rows(logs.queryLog(), "query")).isEmpty();
        assertThat(rows(logs.traceLog(), "trace")).isEmpty();
        assertThat(logs.symbol(1) + logs.line(1)).isEmpty();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void entriesComeBackAsRows() {
        var logs = new QueryLogs(directory);
        logs.append(entry("a", ""), null);
        logs.append(entry("b", "no luck"), null);
        assertThat(rows(logs.queryLog(), "type", "exception", "query_id"))
                .containsExactly("QueryFinish||a", "ExceptionWhileProcessing|no luck|b");
        assertThat(rows(
                        logs.queryLog(),
                        "event_date",
                        "event_time",
                        "query_start_time_microseconds",
                        "query_duration_ms",
                        "read_rows",
                        "read_bytes",
                        "written_rows",
                        "written_bytes",
                        "query",
                        "query_kind"))
                .containsOnly("20516|2026-03-04T05:06:08Z|2026-03-04T05:06:07.123456Z|1500|1|2|3|4|SELECT\n'é'|Select");
    }

    @Test
    void anotherReaderFindsTheJobsSamplesAndTheirSymbols() {
        new QueryLogs(directory).append(entry("q", ""), PROFILE);
        var logs = new QueryLogs(directory);
        assertThat(rows(
                        logs.traceLog(),
                        "trace_type",
                        "thread_id",
                        "thread_name",
                        "query_id",
                        "trace",
                        "symbols",
                        "lines"))
                .hasSize(600)
                .containsOnly("CPU|7|worker-0|q|[" + INNER.address() + "," + OUTER.address()
                        + "]|[\"a.B.\\\"inner\\\"\",\"a.B.outer\"]|[\"a/B.java:12\",\"a/B.java:3\"]");
        assertThat(logs.symbol(INNER.address())).isEqualTo(INNER.symbol());
        assertThat(logs.line(OUTER.address())).isEqualTo(OUTER.line());
        assertThat(logs.symbol(INNER.address() + 1)).isEmpty();
        assertThat(LogTable.traces().schema().fields())
                .extracting(Field::declared)
                .contains(new Field.Declared("Array(UInt64)", true));
    }

    @Test
    void anEntryCutAnywhereCostsOnlyItself() throws IOException {
        var logs = new QueryLogs(directory);
        logs.append(entry("first", ""), null);
        Path segment = new QueryFiles(directory, 1).list().getFirst();
        int whole = (int) Files.size(segment);
        logs.append(entry("torn", ""), null);
        byte[] both = Files.readAllBytes(segment);
        // Base64's padding holds no data.
        for (int length = whole; length < both.length - 2; length++) {
            Files.write(segment, Arrays.copyOf(both, length));
            logs.append(entry("last", ""), null);
            assertThat(rows(logs.queryLog(), "query_id")).containsExactly("first", "last");
        }
    }

    @Test
    void aDamagedTraceCostsOnlyItself() throws IOException {
        var logs = new QueryLogs(directory);
        logs.append(entry("damaged", ""), PROFILE);
        Path file = new TraceFiles(directory, 1).list().getFirst();
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
        logs.append(entry("whole", ""), PROFILE);
        assertThat(rows(logs.traceLog(), "query_id")).hasSize(600).containsOnly("whole");
    }

    @Test
    void processesAppendTogetherAndLoseNothing() throws IOException, InterruptedException {
        List<Process> processes = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            processes.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Appender.class.getName(),
                            directory.toString(),
                            name)
                    .start());
        }
        for (Process process : processes) {
            assertThat(process.waitFor()).isZero();
        }
        assertThat(rows(new QueryLogs(directory).queryLog(), "query_id"))
                .hasSize(3 * APPENDS)
                .doesNotHaveDuplicates();
    }

    @Test
    void theOldestMakeRoom() throws IOException {
        var queries = new QueryFiles(directory, 1);
        var traces = new TraceFiles(directory, TraceFormat.encode("q00", PROFILE).length * 5L / 2);
        for (int i = 10; i < 50; i++) {
            queries.append(entry("q" + i, ""));
            traces.add("q" + i, PROFILE);
        }
        var logs = new QueryLogs(directory);
        assertThat(rows(logs.queryLog(), "query_id"))
                .hasSize(QueryFiles.SEGMENTS)
                .endsWith("q49");
        assertThat(rows(logs.traceLog(), "query_id")).containsOnly("q48", "q49");
    }

    @Test
    void onlyTheOwnerCanRead() throws IOException {
        Path logs = directory.resolve("logs");
        new QueryLogs(logs).append(entry("q", ""), PROFILE);
        try (Stream<Path> paths = Files.walk(logs)) {
            assertThat(paths.toList())
                    .hasSize(5)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .endsWith("------"));
        }
    }

    @Test
    void anUnwritableDirectoryIsAClearError() throws IOException {
        var logs = new QueryLogs(Files.createFile(directory.resolve("file")));
        assertThatThrownBy(() -> logs.append(entry("q", ""), null))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("log in");
    }

    private static QueryEntry entry(String id, String exception) {
        return new QueryEntry(
                id, "SELECT\n'é'", "Select", Profiles.START, Duration.ofMillis(1500), 1, 2, 3, 4, exception);
    }

    private static List<String> rows(Source source, String... columns) {
        List<String> rows = new ArrayList<>();
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            ReadPlan plan = source.plan(context);
            List<Integer> kept =
                    Arrays.stream(columns).map(plan.schema().names()::indexOf).toList();
            try (Feed feed = plan.project(kept).open(0, 1, context)) {
                for (Feed.Cursor cursor = feed.newCursor(); cursor.claim(); ) {
                    Batch batch = cursor.read();
                    for (int row = 0; row < batch.rows(); row++) {
                        List<String> cells = new ArrayList<>();
                        for (int column = 0; column < columns.length; column++) {
                            cells.add(text(batch.column(column), row));
                        }
                        rows.add(String.join("|", cells));
                    }
                }
            }
        }
        return rows;
    }

    private static String text(Column column, int row) {
        return switch (column) {
            case BytesColumn texts ->
                new String(texts.data(), texts.starts()[row], texts.ends()[row] - texts.starts()[row], UTF_8);
            case InstantColumn times ->
                Instant.ofEpochSecond(times.seconds()[row], times.nanos()[row]).toString();
            default -> Long.toString(((LongColumn) column).values()[row]);
        };
    }
}
