package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileLayout;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.FileSource;
import dev.millrace.core.file.NamedDecoding;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.FileType;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.Staged;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.split.Partitioning;
import dev.millrace.core.split.SplitSink;
import dev.millrace.core.store.Glob;
import dev.millrace.core.table.FileTable;
import dev.millrace.core.type.Schema;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitCopyTest {
    private static final String SCHEMA = "k Nullable(String), n Int32";

    private final Path directory;
    private final Path out;

    SplitCopyTest(@TempDir Path directory) {
        this.directory = directory;
        this.out = directory.resolve("out");
    }

    @Test
    void hiveDirectoriesHoldAnyValueAndReadBack() throws IOException {
        String rows = "../..,1\n\"\",2\n,3\n__HIVE_DEFAULT_PARTITION__,4\n\"a=b/é%41*\n\",5\n..,6\n";
        succeeds(rows, "", "--partition-by", "k", "--to", "csv.gz");

        assertThat(files().stream().map(name -> name.replaceFirst("/[0-9a-f-]+\\.csv\\.gz$", "")))
                .containsExactlyInAnyOrder(
                        "k=..%2F..",
                        "k=",
                        "k=__HIVE_DEFAULT_PARTITION__",
                        "k=%5F_HIVE_DEFAULT_PARTITION__",
                        "k=a%3Db%2Fé%2541%2A%0A",
                        "k=..");
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            FileTable table = FileTable.plan(source(new Glob(out.toString())), true, context);
            Path back = directory.resolve("back.csv");
            var sink =
                    new FileSink(LocalFiles.DEFAULT, new FileLayout.Single(back.toString()), csv(), WriteMode.CREATE);
            Engine.run(new Job(_ -> table.project(table.tableColumns()), List.of(), sink), context);
            assertThat(Files.readAllLines(back))
                    .containsExactlyInAnyOrderElementsOf(
                            ("k,n\n" + rows).lines().toList());
        }
    }

    @Test
    void theModesOfAHiveRoot() throws IOException {
        Object[] hive = {"--partition-by", "k", "--to", "csv"};
        succeeds("a,1\nb,2\n", "", hive);
        fails("c,3\n", "", "already exists", hive);
        succeeds("a,3\n", "", with(hive, "--mode", "append"));
        assertThat(contents()).containsExactlyInAnyOrder("n\n1\n", "n\n2\n", "n\n3\n");

        fails("c,bad\n", "", "'bad'", with(hive, "--mode", "replace"));
        Files.writeString(out.resolve("notes.txt"), "mine");
        assertThat(succeeds("c,4\n", "", with(hive, "--mode", "replace")))
                .contains("Removed", "and 2 more", "also holds", "notes.txt");
        assertThat(contents()).containsExactly("n\n4\n", "mine");

        Files.writeString(out.resolve("k=c/z.csv"), "x\n");
        fails("c,5\n", "", "does not start with", with(hive, "--mode", "append"));
    }

    @Test
    void theModesOfPartitionIds() throws IOException {
        String name = "/p{_partition_id}.csv";
        succeeds("a,1\nb,2\na,3\n", name, "--partition-by", "k");
        fails("c,4\nb,5\n", name, "pb.csv already exists", "--partition-by", "k");
        succeeds("b,6\n", name, "--partition-by", "k", "--mode", "append");
        assertThat(contents()).containsExactly("k,n\na,1\na,3\n", "k,n\nb,2\nb,6\n");

        assertThat(succeeds("a,7\n", name, "--partition-by", "k", "--mode", "replace"))
                .contains("also holds " + out + "/pb.csv,");
        assertThat(contents()).containsExactly("k,n\na,7\n", "k,n\nb,2\nb,6\n");
    }

    @Test
    void severalValuesMakeATuple() throws IOException {
        succeeds("it's,1\n,2\nx/y,3\n", "/{_partition_id}.csv", "--partition-by", "n, k");

        assertThat(files()).containsExactly("(1,'it\\'s').csv", "(2,NULL).csv", "(3,'x/y').csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../x", "/x", "\"\"", "a*", "__HIVE_DEFAULT_PARTITION__"})
    void aPartitionIdStaysInItsDirectory(String value) throws IOException {
        fails("a,1\n" + value + ",2\n", "/{_partition_id}/f.csv", "cannot stand for", "--partition-by", "k");
    }

    @ParameterizedTest
    @CsvSource({"w.csv, 1024", "w.csv.gz, 2000", "w.csv, 100000"})
    void numberedFilesStayWithinTheirSize(String name, int size) throws IOException {
        var random = new Random(size);
        String rows = random.ints(size / 4)
                .mapToObj(n -> "x".repeat(1 + (n & 31)) + "," + n + "\n")
                .collect(Collectors.joining());
        succeeds(rows, "/" + name, "--max-file-size", size);

        assertThat(files()).hasSizeGreaterThan(1).startsWith(name.replace("w.", "w.00001."));
        assertThat(files().stream().map(out::resolve).map(file -> file.toFile().length()))
                .allMatch(bytes -> bytes <= size);
        assertThat(Files.size(out.resolve(files().getFirst()))).isGreaterThan(size * 3L / 4);
        assertThat(contents()).allMatch(text -> text.startsWith("k,n\n"));
        assertThat(String.join("", contents()).replace("k,n\n", "")).isEqualTo(rows);
    }

    @Test
    void theModesOfNumberedFiles() throws IOException {
        String large = "x".repeat(2000);
        Object[] sized = {"--max-file-size", "1K"};
        succeeds(large + ",1\n" + large + ",2\n", "/w.csv", sized);
        fails("a,3\n", "/w.csv", "w.00001.csv already exists", sized);
        succeeds("a,3\n", "/w.csv", with(sized, "--mode", "append"));
        assertThat(files()).containsExactly("w.00001.csv", "w.00002.csv", "w.00003.csv");
        assertThat(Cli.run(
                                "copy",
                                out + "/w.00002.csv",
                                out + "/w.csv",
                                "--all-text",
                                "--max-file-size",
                                "1K",
                                "--mode",
                                "replace")
                        .err())
                .contains("is an input");

        succeeds("", "/w.csv", with(sized, "--mode", "replace"));
        assertThat(contents()).containsExactly("k,n\n");
    }

    @Test
    void partitionsBeyondTheOpenFilesKeepTheirRowsInOrder() throws IOException {
        int partitions = 300;
        succeeds(cycling(partitions, 400_000), "/{_partition_id}.csv.gz", "--partition-by", "k", "--threads", 3);

        assertThat(files()).hasSize(partitions);
        for (int key : List.of(0, 255, 256, 299)) {
            assertThat(Cli.gunzip(out.resolve(key + ".csv.gz"))).isEqualTo(rowsOf(key, partitions, 400_000));
        }
    }

    @Test
    void tooManyPartitionsAreRefused() throws IOException {
        fails(cycling(10_001, 10_001), "", "more than 10000 partitions", "--partition-by", "k", "--to", "csv");
    }

    @Test
    void aBucketTakesMorePartitionsThanItsMemoryHasPartsFor() throws Exception {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        Process copy = Cli.start(
                minio.environment(),
                "copy",
                "-",
                "s3://" + bucket + "/{_partition_id}.csv",
                "--schema",
                SCHEMA,
                "--partition-by",
                "k",
                "--memory",
                "32M");
        Cli.Result result = Cli.finish(copy, cycling(20, 100_000).getBytes(UTF_8));

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(minio.keys(bucket)).hasSize(20);
        assertThat(new String(minio.get(bucket, "19.csv"), UTF_8)).isEqualTo(rowsOf(19, 20, 100_000));
    }

    @Test
    void newFilesJoinAFamily() throws IOException {
        Job job = job("a,1\n", new Partitioning.None(out + "/g.csv"), SplitSink.Mode.NEW_FILE);
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            for (int run = 0; run < 3; run++) {
                Engine.run(job, context);
            }
        }

        assertThat(files()).containsExactly("g.1.csv", "g.2.csv", "g.csv");
    }

    @Test
    void nothingShowsBeforeTheCommitOrAfterOneThatLosesARace() throws IOException {
        Job job = job(
                "a,1\nb,2\nc,3\n",
                new Partitioning.ById(out + "/{_partition_id}.csv", List.of("k"), List.of()),
                SplitSink.Mode.CREATE);
        Files.createDirectories(out);
        try (var context = new JobContext(Resources.defaults(), Log.NONE)) {
            Plan plan = Engine.plan(job, context);
            List<Staged> staged = Engine.stage(plan, plan.write().tasks(), context);
            assertThat(files()).hasSize(3).allMatch(name -> name.startsWith("."));
            Files.writeString(out.resolve("b.csv"), "theirs");

            assertThatThrownBy(() -> Engine.commit(plan, staged, context)).hasMessageContaining("b.csv already exists");
        }
        assertThat(contents()).containsExactly("theirs");
    }

    @ParameterizedTest
    @CsvSource({
        "out/{_partition_id}.csv --mode create, needs --partition-by",
        "out --partition-by k, with --to",
        "out --partition-by kk --to csv, did you mean 'k'",
        "'out --partition-by k,n --to csv', all the columns",
        "out/w.csv --max-file-size 0, at least 1K",
        "out/ --max-file-size 1M --to csv, name of a file",
        "- --max-file-size 1M, need a path",
        "null: --partition-by k, need a path",
        "http://127.0.0.1/a.csv?hunter2 --mode create, can only be read"
    })
    void aWrongCommandIsExplained(String arguments, String message) throws IOException {
        Object[] words = arguments
                .replaceFirst("^out", Matcher.quoteReplacement(out.toString()))
                .split(" ", -1);
        Cli.Result result = Cli.run(with(new Object[] {"copy", "--schema", SCHEMA, input("a,1\n")}, words));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message).doesNotContain("hunter2");
    }

    private static String cycling(int partitions, int rows) {
        return IntStream.range(0, rows)
                .mapToObj(n -> n % partitions + "," + n + "\n")
                .collect(Collectors.joining());
    }

    private static String rowsOf(int key, int partitions, int rows) {
        return IntStream.iterate(key, n -> n < rows, n -> n + partitions)
                .mapToObj(n -> key + "," + n + "\n")
                .collect(Collectors.joining("", "k,n\n", ""));
    }

    private static Object[] with(Object[] first, Object... more) {
        return Stream.concat(Arrays.stream(first), Arrays.stream(more)).toArray();
    }

    private static Encoding csv() {
        return new Encoding(FileType.parse("csv").output(""), List.of());
    }

    private static FileSource source(Glob glob) {
        var decoding = new NamedDecoding(
                FileType.UNKNOWN, FileType.UNKNOWN, FileType.UNKNOWN, ReadOptions.of(Schema.parse(SCHEMA)), List.of());
        return new FileSource(LocalFiles.DEFAULT, glob, decoding);
    }

    private Job job(String rows, Partitioning partitioning, SplitSink.Mode mode) throws IOException {
        return new Job(
                source(new Glob(input(rows).toString())),
                List.of(),
                new SplitSink(LocalFiles.DEFAULT, partitioning, 0, csv(), mode));
    }

    private Path input(String rows) throws IOException {
        return Files.writeString(directory.resolve("in.csv"), "k,n\n" + rows);
    }

    private Cli.Result copy(String rows, String suffix, Object... options) throws IOException {
        return Cli.run(with(new Object[] {"copy", input(rows), out + suffix, "--schema", SCHEMA}, options));
    }

    private String succeeds(String rows, String suffix, Object... options) throws IOException {
        Cli.Result result = copy(rows, suffix, options);
        assertThat(result.status()).as(result.err()).isZero();
        return result.err();
    }

    /// Also checks that nothing has changed or been left behind.
    private void fails(String rows, String suffix, String message, Object... options) throws IOException {
        input(rows);
        List<String> before = Cli.files(directory);
        Cli.Result result = copy(rows, suffix, options);
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.err()).contains(message);
        assertThat(Cli.files(directory)).isEqualTo(before);
    }

    private List<String> files() throws IOException {
        return Cli.files(out).stream()
                .filter(name -> Files.isRegularFile(out.resolve(name)))
                .toList();
    }

    private List<String> contents() throws IOException {
        List<String> texts = new ArrayList<>();
        for (String name : files()) {
            texts.add(name.endsWith(".gz") ? Cli.gunzip(out.resolve(name)) : Files.readString(out.resolve(name)));
        }
        return texts;
    }
}
