package dev.millrace.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.Decoding;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.ChunkParser;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Limits;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.store.Glob;
import dev.millrace.core.table.FileTable;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileTableTest {
    private static final Resources SMALL_SLICES =
            Resources.defaults().withThreads(4).withSliceBytes(64);

    private final Path directory;
    private final JobContext context = new JobContext(SMALL_SLICES, Log.NONE);

    FileTableTest(@TempDir Path directory) {
        this.directory = directory;
    }

    @AfterEach
    void close() {
        context.close();
    }

    @Test
    void aProjectionSkipsValuesButNotStructure() throws IOException {
        given("a.csv", "1,bad,x\n2,worse,y\n");
        ReadPlan plan = source("a.csv", "a Int8, b Int8, c String").plan(context);

        assertThat(rows(plan.project(List.of(0, 2)))).containsExactly("1\tx", "2\ty");
        assertThat(rows(plan.project(List.of(1, 2)).project(List.of(1)))).containsExactly("x", "y");
        assertThatThrownBy(() -> rows(plan.project(List.of(1)))).hasMessageContaining("'bad'");

        given("b.csv", "1,2,x\n2,3\n");
        assertThatThrownBy(() -> rows(select(table("b.csv", "a Int8, b Int8, c String"), "_file")))
                .hasMessageContaining("line 2");
    }

    @Test
    void rowsAreNumberedWithinEachObject() throws IOException {
        String numbers =
                IntStream.range(0, 500).mapToObj(row -> row + ",\"a\nb\"\n").collect(Collectors.joining());
        given("f1.csv", numbers);
        given("f2.csv", "");
        given("f3.csv", numbers);

        assertThat(rows(select(table("*.csv", "n Int32, s Int8"), "n", "_file", "_row_number")))
                .isEqualTo(IntStream.range(0, 1000)
                        .mapToObj(i -> i % 500 + (i < 500 ? "\tf1" : "\tf3") + ".csv\t" + i % 500)
                        .toList());
    }

    @Test
    void anObjectDescribesItself() throws IOException {
        Path file = given("a.csv", "1\n");
        Files.setLastModifiedTime(file, java.nio.file.attribute.FileTime.from(Instant.parse("2020-01-02T03:04:05.6Z")));
        FileTable table = table("a.csv", "_file Int8");

        assertThat(table.schema().names()).containsExactly("_file", "_path", "_size", "_time", "_etag", "_row_number");
        assertThat(IntStream.range(0, 6).filter(table::isPerObject)).containsExactly(1, 2, 3, 4);
        assertThat(rows(table))
                .containsExactly("1\t" + file + "\t2\t2020-01-02 03:04:05\t"
                        + table.inputs().getFirst().etag() + "\t0");
    }

    @ParameterizedTest
    @CsvSource({
        "007, -3, Int64, 7",
        "1, 18446744073709551615, UInt64, 1",
        "1, 1.5, Float64, 1",
        "1, 99999999999999999999, String, 1",
        "true, true, Bool, true",
        "2020-01-02, 2020-01-03, Date, 2020-01-02",
        "2020-01-02, 2020-02-30, String, 2020-01-02",
        "2020-01-02 03%3A04%3A05, 2021-01-02 03:04:05, DateTime('UTC'), 2020-01-02 03:04:05",
        "a%2Fb+%C3%A9%, '', String, a/b+é%",
        "__HIVE_DEFAULT_PARTITION__, 1, String, __HIVE_DEFAULT_PARTITION__"
    })
    void aDirectoryIsTypedByAllItsValues(String first, String second, String type, String value) throws IOException {
        given("1/k=" + first + "/x=1.csv", "1\n");
        given("2/k=" + second + "/x=1.csv", "2\n");
        FileTable table = table("**.csv", "a Int8");

        assertThat(table.pathColumns()).containsExactly(1);
        assertThat(table.schema().field(1).typeName()).isEqualTo(type);
        assertThat(rows(select(table, "k")).getFirst()).isEqualTo(value);
    }

    @Test
    void aDeclaredColumnComesFromThePathUnlessTheFilesHoldIt() throws IOException {
        given("lacks/y=2020/a.csv", "x\n");
        given("lacks/y=__HIVE_DEFAULT_PARTITION__/a.csv", "z\n");
        given("holds/y=2020/a.csv", "1999,x\n");
        FileTable lacking = table("lacks/", "y Nullable(UInt16), s String");
        FileTable holding = table("holds/", "y UInt16, s String");

        assertThat(lacking.tableColumns()).containsExactly(1, 0);
        assertThat(rows(select(lacking, "y", "s"))).containsExactly("2020\tx", "\\N\tz");
        assertThat(holding.isPerObject(0)).isFalse();
        assertThat(rows(select(holding, "y", "s"))).containsExactly("1999\tx");
        assertThatThrownBy(() -> rows(table("lacks/", "y UInt16, s String")))
                .hasMessageContaining("gives no value for the column 'y'");
        assertThatThrownBy(() -> rows(table("lacks/", "y Nullable(UInt8), s String")))
                .hasMessageContaining("the value '2020'");
    }

    @Test
    void prunedObjectsAreNotRead() throws IOException {
        given("y=1/a.csv", "bad\n");
        given("y=2/b.csv", "2\n");
        FileTable table = table("", "a Int8");

        assertThat(rows(select(table.objects(), "_object", "y", "_file")))
                .containsExactly("0\t1\ta.csv", "1\t2\tb.csv");
        assertThat(rows(select(table.keep(List.of(1)), "a", "y"))).containsExactly("2\t2");
        assertThat(rows(table.keep(List.of()))).isEmpty();
    }

    @Test
    void aNewTableHasNoRows() throws IOException {
        FileTable table = table("new/**.csv", "y Int8, a Int8");

        assertThat(rows(table)).isEmpty();
        assertThat(rows(table.objects())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void serialParsingHoldsForCursorsThatArePulledDirectly(boolean serial) throws IOException {
        given("a.csv", "1\n".repeat(1000));
        var overlap = new Overlap();
        var limits = new Limits(0, 0, 0, 0, serial, false);
        var decoding = new Decoding.Fixed(
                new Watched(FileType.parse("CSV").input(ReadOptions.of(Schema.parse("a Int8")), ""), overlap),
                List.of());
        var rows = new AtomicLong();
        try (var limited = new JobContext(SMALL_SLICES.withLimits(limits), Log.NONE);
                Feed feed = new FileSource(LocalFiles.DEFAULT, new Glob(directory + "/a.csv"), decoding)
                        .plan(limited)
                        .open(0, 1, limited);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            for (int i = 0; i < 4; i++) {
                threads.execute(() -> {
                    for (Feed.Cursor cursor = feed.newCursor(); claim(feed, cursor); ) {
                        rows.addAndGet(cursor.read().rows());
                    }
                });
            }
        }

        assertThat(rows).hasValue(1000);
        assertThat(overlap.most.get() == 1).isEqualTo(serial);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void serialFormattingHolds(boolean serial) throws IOException {
        given("a.csv", "1\n".repeat(1000));
        var overlap = new Overlap();
        OutputFormat format = _ -> (batch, out) -> out.write(overlap.during(() -> new byte[batch.rows()]));
        Path out = directory.resolve("out");
        var sink = new FileSink(
                LocalFiles.DEFAULT,
                new FileLayout.Single(out.toString()),
                new Encoding(format, List.of()),
                WriteMode.CREATE);
        try (var limited = new JobContext(SMALL_SLICES.withLimits(new Limits(0, 0, 0, 0, false, serial)), Log.NONE)) {
            Engine.run(new Job(source("a.csv", "a Int8"), List.of(), sink), limited);
        }

        assertThat(out).hasSize(1000);
        assertThat(overlap.most.get() == 1).isEqualTo(serial);
    }

    private static boolean claim(Feed feed, Feed.Cursor cursor) {
        synchronized (feed) {
            return cursor.claim();
        }
    }

    private record Overlap(AtomicInteger now, AtomicInteger most) implements Serializable {
        Overlap() {
            this(new AtomicInteger(), new AtomicInteger());
        }

        <T> T during(Supplier<T> work) {
            most.accumulateAndGet(now.incrementAndGet(), Math::max);
            new Cancellation().sleep(Duration.ofMillis(3));
            T result = work.get();
            now.decrementAndGet();
            return result;
        }
    }

    private record Watched(InputFormat format, Overlap overlap) implements InputFormat {
        @Override
        public Schema schema(Supplier<Head> head) {
            return format.schema(head);
        }

        @Override
        public Supplier<ChunkParser> open(Schema schema, JobContext job) {
            Supplier<ChunkParser> parsers = format.open(schema, job);
            return () -> new ChunkParser() {
                private final ChunkParser parser = parsers.get();

                @Override
                public void claim(String object, Chunk chunk) {
                    parser.claim(object, chunk);
                }

                @Override
                public Batch parse() {
                    return overlap.during(parser::parse);
                }
            };
        }
    }

    private Path given(String name, String content) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(requireNonNull(file.getParent()));
        return Files.writeString(file, content);
    }

    private FileSource source(String pattern, String schema) {
        var decoding = new NamedDecoding(
                FileType.parse("CSV"),
                FileType.UNKNOWN,
                FileType.UNKNOWN,
                ReadOptions.of(Schema.parse(schema)),
                List.of());
        return new FileSource(LocalFiles.DEFAULT, new Glob(directory + "/" + pattern).orNothing(), decoding);
    }

    private FileTable table(String pattern, String schema) {
        return FileTable.plan(source(pattern, schema), true, context);
    }

    private static ReadPlan select(ReadPlan plan, String... names) {
        return plan.project(
                Arrays.stream(names).map(plan.schema().names()::indexOf).toList());
    }

    private List<String> rows(ReadPlan plan) throws IOException {
        Path out = directory.resolve(".out");
        var encoding = new Encoding(FileType.parse("TSV").output(""), List.of());
        var sink = new FileSink(LocalFiles.DEFAULT, new FileLayout.Single(out.toString()), encoding, WriteMode.REPLACE);
        Engine.run(new Job(_ -> plan, List.of(), sink), context);
        return Files.readAllLines(out);
    }
}
