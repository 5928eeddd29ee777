package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Whole Parquet files from each front door, as DuckDB and ClickHouse read them.
class ParquetWritingTest {
    private static final int ROWS = 150_000;
    private static final String SCHEMA = "id UInt32, part UInt16, runs Nullable(Int32), growing Int64, "
            + "late Nullable(String), word String, flag Nullable(Bool), noise Int64";
    private static final String DUCK_COLUMNS = "{id: UINTEGER, part: USMALLINT, runs: INTEGER, growing: BIGINT, "
            + "late: VARCHAR, word: VARCHAR, flag: BOOLEAN, noise: BIGINT}";
    private static final String COLUMNS = "id, part::USMALLINT, runs, growing, late, word, flag, noise";

    private static Path source = Path.of("");

    private final Path directory;
    private final Path file;

    ParquetWritingTest(@TempDir Path directory) {
        this.directory = directory;
        this.file = directory.resolve("out.parquet");
    }

    /// Has runs of every length, codes of every width, and columns whose dictionaries stop paying midway.
    @BeforeAll
    static void generate(@TempDir Path shared) throws IOException {
        var random = new SplittableRandom(7);
        var text = new StringBuilder();
        String run = "";
        for (int id = 0; id < ROWS; id++) {
            if (random.nextInt(20) == 0) {
                run = random.nextInt(4) == 0 ? "" : Integer.toString(random.nextInt(-300, 300));
            }
            String late = id < 40_000 ? "" : id < 80_000 ? "few" + id % 3 : "a string that is long " + id;
            text.append(id + "," + random.nextInt(200) + "," + run + ",")
                    .append(random.nextLong(1L << (id / 7000)) + "," + late + ",")
                    .append("w".repeat(random.nextInt(1, 24)) + random.nextInt(40) + ",")
                    .append((id % 11 == 0 ? "" : random.nextBoolean()) + "," + random.nextLong() + "\n");
        }
        source = Files.writeString(shared.resolve("in.csv"), text);
    }

    private static Cli.Result copy(Path from, Path to, String... options) {
        List<Object> arguments = new ArrayList<>(List.of("copy", from, to, "--schema", SCHEMA));
        arguments.addAll(List.of(options));
        return Cli.run(arguments.toArray());
    }

    private static void copies(Path from, Path to, String... options) {
        Cli.Result result = copy(from, to, options);
        assertThat(result.status()).as(result.err()).isZero();
    }

    private static void assertHoldsTheSource(Object files) {
        String digest = "SELECT count(*), sum(hash(" + COLUMNS + ")) FROM ";
        assertThat(DuckJudge.row(digest + "'" + files + "'"))
                .startsWith(ROWS + "|")
                .isEqualTo(DuckJudge.row(
                        digest + "read_csv('" + source + "', auto_detect = false, columns = " + DUCK_COLUMNS + ")"));
    }

    private static String metadata(Object files, String columns) {
        return DuckJudge.row("SELECT " + columns + " FROM parquet_metadata('" + files + "')");
    }

    private Path oneRow() throws IOException {
        return Files.writeString(directory.resolve("one.csv"), "1,2,3,4,a,b,true,5\n");
    }

    @ParameterizedTest
    @CsvSource({"snappy, SNAPPY", "zstd, ZSTD", "gzip, GZIP", "none, UNCOMPRESSED"})
    void eachCodecKeepsAllRowsInOrder(String option, String codec) {
        copies(source, file, "--parquet-compression", option, "--memory", "32M");

        assertHoldsTheSource(file);
        assertThat(metadata(file, "min(compression), max(row_group_id) > 0")).isEqualTo(codec + "|true");
        assertThat(DuckJudge.row("SELECT count(*) FROM '" + file + "' WHERE id <> file_row_number"))
                .isEqualTo("0");
        String digest = "SELECT count(), sum(cityHash64(toString(tuple(*)))) FROM file('%s', %s, '" + SCHEMA + "')";
        assertThat(ClickHouse.query(digest.formatted(file, "Parquet"), "CSV"))
                .isEqualTo(ClickHouse.query(digest.formatted(source, "CSV"), "CSV"));
    }

    @Test
    void theBytesDoNotDependOnTheThreadsAndOnlyRepeatedValuesGetADictionary() {
        copies(source, file, "--threads", "1", "--memory", "320M");
        copies(source, directory.resolve("other"), "--threads", "7", "--memory", "320M", "--to", "parquet");

        assertThat(directory.resolve("other")).hasSameBinaryContentAs(file);
        assertHoldsTheSource(file);
        assertThat(metadata(file, "min(compression), list(path_in_schema) FILTER (dictionary_page_offset > 0)"))
                .isEqualTo("SNAPPY|[part, runs, growing, late, word]");
    }

    @Test
    void theBoundsOfEachRowGroupAreThoseOfItsRows() {
        copies(source, file, "--memory", "32M");

        for (String column : List.of("id", "runs", "growing", "late", "word", "flag", "noise")) {
            assertThat(DuckJudge.rows("""
                            SELECT [stats_min_value, stats_max_value, stats_null_count::VARCHAR]
                                   = [min(%2$s)::VARCHAR, max(%2$s)::VARCHAR, (count(*) - count(%2$s))::VARCHAR]
                            FROM (SELECT *, sum(num_values) OVER (ORDER BY row_group_id) AS stop
                                  FROM parquet_metadata('%1$s') WHERE path_in_schema = '%2$s')
                            JOIN '%1$s' ON id >= stop - num_values AND id < stop
                            GROUP BY stop, stats_min_value, stats_max_value, stats_null_count
                            """.formatted(file, column)))
                    .as(column)
                    .hasSizeGreaterThan(1)
                    .containsOnly("true");
        }
    }

    @Test
    void noRowsMakeAFileWithTheColumns() throws IOException {
        copies(Files.createFile(directory.resolve("empty.csv")), file);

        assertThat(DuckJudge.row("SELECT count(*), max(word) FROM '" + file + "'"))
                .isEqualTo("0|null");
        assertThat(ClickHouse.query("SELECT count(), max(late) FROM file('" + file + "')", "CSV"))
                .isEqualTo("0,\\N\n");
    }

    @Test
    void partitionsShareTheMemory() {
        copies(source, directory, "--partition-by", "part", "--to", "parquet", "--memory", "32M");

        assertHoldsTheSource(directory + "/*/*.parquet");
        assertThat(metadata(directory + "/*/*.parquet", "count(DISTINCT file_name), max(row_group_id) BETWEEN 1 AND 5"))
                .isEqualTo("200|true");
    }

    @Test
    void footersThatOutgrowTheirShareOfMemoryAreWrittenWhole() throws IOException {
        String row = ",1".repeat(100) + "\n";
        String columns =
                IntStream.range(0, 100).mapToObj(i -> ", c" + i + " Int64").collect(Collectors.joining());
        Path wide = Files.writeString(
                directory.resolve("wide.csv"),
                IntStream.range(0, 30_000).mapToObj(i -> i % 100 + row).collect(Collectors.joining()));
        Cli.succeeds(
                "copy",
                wide,
                directory.resolve("lake"),
                "--schema",
                "p Int8" + columns,
                "--partition-by",
                "p",
                "--to",
                "parquet",
                "--memory",
                "32M");

        String files = "('" + directory + "/lake/*/*.parquet')";
        assertThat(DuckJudge.row("SELECT count(*), sum(c99) FROM read_parquet" + files))
                .isEqualTo("30000|30000");
        assertThat(DuckJudge.row("SELECT sum(footer_size) > 1e6 FROM parquet_file_metadata" + files))
                .isEqualTo("true");
    }

    @ParameterizedTest
    @CsvSource({"40000, none", "1000000, snappy", "2000000, zstd"})
    void filesStayWithinTheirSizeAndComeCloseToIt(long size, String codec) throws IOException {
        copies(source, file, "--max-file-size", Long.toString(size), "--parquet-compression", codec, "--memory", "32M");

        assertHoldsTheSource(directory + "/out.*.parquet");
        List<Long> sizes = Cli.files(directory).stream()
                .map(name -> directory.resolve(name).toFile().length())
                .toList();
        assertThat(sizes).hasSizeGreaterThan(1).allMatch(bytes -> bytes <= size);
        assertThat(sizes.subList(0, sizes.size() - 1)).allMatch(bytes -> bytes > size / 2);
    }

    @Test
    void aFileCannotGrow() throws IOException {
        copies(oneRow(), file, "--mode", "append");
        byte[] before = Files.readAllBytes(file);

        assertThat(copy(oneRow(), file, "--mode", "append").err())
                .contains("cannot append to", "out.parquet", "a Parquet file ends in a footer");
        assertThat(file).hasBinaryContent(before);
    }

    @Test
    void aDirectoryGainsFilesOfTheSameColumnsOnly() throws IOException {
        Path root = directory.resolve("lake");
        String[] options = {"--to", "parquet", "--mode", "append", "--partition-by", "part"};
        copies(oneRow(), root, options);
        copies(oneRow(), root, options);
        List<Object> other = new ArrayList<>(List.of("copy", oneRow(), root, "--schema"));
        other.add(SCHEMA.replace("noise Int64", "noise UInt64"));
        other.addAll(List.of(options));

        assertThat(Cli.run(other.toArray()).err()).contains("cannot add files beside", "the same columns");
        assertThat(DuckJudge.row("SELECT count(*) FROM '" + root + "/*/*.parquet'"))
                .isEqualTo("2");
    }

    @Test
    void whatCannotBeWrittenLeavesNothingBehind() throws IOException {
        Path never = Files.writeString(directory.resolve("never.csv"), "9999-12-31 00:00:00\n");

        assertThat(Cli.run("copy", never, file, "--schema", "at DateTime64(9)").err())
                .contains("column 'at'", "9999-12-31", "at most 6 digits");
        assertThat(copy(source, directory.resolve("out.parquet.gz")).err()).contains("compresses its own content");
        assertThat(copy(source, directory.resolve("out.csv"), "--parquet-compression", "zstd")
                        .err())
                .contains("--parquet-compression is for Parquet files");
        assertThat(sql("SELECT [1] AS list INTO OUTFILE '" + file + "'").err())
                .contains("column 'list'", "Array(UInt8)");
        assertThat(sql("SET output_format_parquet_compression_method = 'brotli'")
                        .err())
                .contains("must be 'snappy', 'zstd', 'gzip' or 'none'");
        assertThat(Cli.files(directory)).containsExactly("never.csv");
    }

    private static Cli.Result sql(String statements) {
        return Cli.run("sql", statements);
    }

    @Test
    void sqlWritesByNameAndBySetting() {
        Cli.Result result = sql("""
                SELECT number * 2 AS n, 'x' AS s FROM numbers(3) INTO OUTFILE '%s';
                INSERT INTO FUNCTION file('%s/all', Parquet) SETTINGS output_format_parquet_compression_method = 'zstd'
                SELECT * FROM file('%s', CSV, '%s')""".formatted(file, directory, source, SCHEMA));

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(DuckJudge.rows("FROM '" + file + "'")).containsExactly("0|x", "2|x", "4|x");
        assertThat(metadata(directory + "/all", "min(compression), max(num_values)"))
                .isEqualTo("ZSTD|" + ROWS);
    }

    @Test
    void embulkHasAFormatter() throws IOException {
        Path input = Files.writeString(directory.resolve("in.csv"), "1,a,9999-01-02 03:04:05.0001\n");
        Path config = Files.writeString(directory.resolve("load.yml"), """
                exec: {min_output_tasks: 1}
                in:
                  type: file
                  path_prefix: %s
                  parser:
                    type: csv
                    columns:
                      - {name: id, type: long}
                      - {name: name, type: string}
                      - {name: at, type: timestamp, format: '%%Y-%%m-%%d %%H:%%M:%%S.%%N'}
                out:
                  type: file
                  path_prefix: %s/rows
                  file_ext: parquet
                  formatter: {type: parquet, compression_codec: gzip, timestamp_unit: micros}
                """.formatted(input, directory));
        Path coarse = Files.writeString(
                directory.resolve("coarse.yml"), Files.readString(config).replace("micros", "millis"));
        assertThat(Cli.run("run", coarse).err()).contains("column 'at'", "more digits than timestamp_unit keeps");
        Cli.succeeds("run", config);

        String files = directory + "/rows*.parquet";
        assertThat(DuckJudge.rows("SELECT id, name, \"at\"::VARCHAR FROM '" + files + "'"))
                .containsExactly("1|a|9999-01-02 03:04:05.0001+00");
        assertThat(metadata(files, "min(compression)")).isEqualTo("GZIP");
    }
}
