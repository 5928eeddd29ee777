package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Skipping bad rows through each front door. DuckDB reads the files of rejects.
class RejectsTest {
    private static final String SCHEMA = "id UInt8, note String";
    private static final String TEXT = "note,id\na,1\n\"two\nlines\",300\nc,3\nd\n\"e\"e,5\nf,6\n";

    @TempDir
    Path directory;

    private Path in;
    private Path out;
    private Path rejects;
    private Path report;

    @BeforeEach
    void writeInput() throws IOException {
        in = Files.writeString(directory.resolve("in.csv"), TEXT);
        out = directory.resolve("out.csv");
        rejects = directory.resolve("rejects.ndjson");
        report = directory.resolve("report.json");
    }

    private Cli.Result copy(Object... more) {
        return Cli.run(
                Stream.concat(Stream.of("copy", in, out, "--schema", SCHEMA, "--rejects", rejects), Stream.of(more))
                        .toArray());
    }

    private Cli.Result sql(String statements) {
        return Cli.run("sql", statements, "--path", directory.resolve("db"), "--rejects", rejects, "--report", report);
    }

    private List<String> kept(String expression) throws Exception {
        return DuckJudge.rows("SELECT " + expression + " FROM read_ndjson('" + rejects + "')");
    }

    private void expectCounts(int written, int rejected, int filtered) {
        assertThat(report)
                .content()
                .startsWith("{\"rows_read\":%d,\"rows_written\":%d,\"rows_rejected\":%d,\"rows_filtered\":%d,"
                        .formatted(written + rejected + filtered, written, rejected, filtered));
    }

    @Test
    void keepsEachBadRowWithItsPlace() throws Exception {
        Cli.Result result = copy("--max-errors", 3, "--report", report);

        assertThat(result.err()).contains("3 bad rows were skipped, and are kept in " + rejects);
        assertThat(out).hasContent("id,note\n1,a\n3,c\n6,f\n");
        expectCounts(3, 3, 0);
        assertThat(kept("concat_ws('|', object, \"offset\", line, \"column\", column_name, raw)"))
                .containsExactly(
                        in + "|12|3|2|id|\"two\nlines\",300", in + "|32|6|2|id|d", in + "|34|7|1|note|\"e\"e,5");
        assertThat(kept("reason").getFirst()).startsWith("'300' ");
    }

    @Test
    void repairedRejectsLoadAlone() throws Exception {
        copy("--max-errors", 3);
        String text = String.join("\n", kept("concat_ws(chr(10), header, raw)"));
        Files.writeString(
                in, text.replace("300", "2").replace("\nd\n", "\nd,4\n").replace("\"e\"e", "e"));

        assertThat(copy("--mode", "replace").status()).isZero();
        assertThat(out).hasContent("id,note\n2,\"two\nlines\"\n4,d\n5,e\n");
        assertThat(rejects).isEmptyFile();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0|line 4, column 2|to skip such rows, use --max-errors",
                "2|line 7, column 1|this is bad row 3, but --max-errors allows only 2 bad rows"
            })
    void oneTooManyPublishesNothing(int allowed, String place, String advice) throws IOException {
        Cli.Result result = copy("--max-errors", allowed, "-l", "warn");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains(place, advice).hasLineCount(1);
        assertThat(Cli.files(directory)).containsExactly("in.csv");
    }

    @Test
    void earlierRejectsAreTreatedAsTheDestinationIs() throws Exception {
        copy("--max-errors", 3);
        Files.delete(out);

        assertThat(copy("--max-errors", 3).err()).contains("it holds those of an earlier job");
        assertThat(out).doesNotExist();
        copy("--max-errors", 3, "--mode", "append");
        assertThat(kept("line")).containsExactly("3", "6", "7", "3", "6", "7");
        copy("--max-errors", 3, "--mode", "replace");
        assertThat(kept("line")).containsExactly("3", "6", "7");
    }

    @Test
    void neverTakesThePlaceOfOtherData() {
        rejects = in;

        assertThat(copy("--max-errors", 3, "--mode", "replace").err()).contains("something other than rejects");
        assertThat(in).hasContent(TEXT);
    }

    @Test
    void aMalformedHeaderIsNoRowToSkip() throws IOException {
        Files.writeString(in, "\"note\"x,id\n1,2\n");

        assertThat(copy("--max-errors", 3, "--header").status()).isEqualTo(1);
    }

    @Test
    void bytesThatAreNotTextAreKeptInBase64() throws Exception {
        Files.writeString(in, "1,a\n2,caf\u00e9\n", ISO_8859_1);
        copy("--max-errors", 1);

        assertThat(Base64.getDecoder().decode(kept("raw_base64").getFirst()))
                .isEqualTo("2,caf\u00e9".getBytes(ISO_8859_1));
    }

    @Test
    void withoutANameTheyAreKeptInTheWorkingDirectory() throws Exception {
        var command = Cli.command("copy", "in.csv", "null:", "--schema", SCHEMA, "--max-errors", 3, "-l", "warn");
        Cli.Result result = Cli.finish(
                new ProcessBuilder(command).directory(directory.toFile()).start(), new byte[0]);

        rejects = directory.resolve(Cli.files(directory).getLast());
        assertThat(result.err())
                .contains("millrace-rejects-", rejects.getFileName().toString());
        assertThat(kept("line")).containsExactly("3", "6", "7");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "type: csv|1;x;3",
                "type: jsonl|{\"id\":1};{\"id\":\"x\"};{\"id\":3}",
                "type: json|{\"id\":1};[2];{\"id\":3}"
            })
    void embulkSkipsWhenItsConfigSaysSo(String parser, String lines) throws Exception {
        Files.writeString(in, lines.replace(';', '\n'));
        Path config = Files.writeString(directory.resolve("job.yml"), """
                in:
                  type: file
                  path_prefix: '%s'
                  parser: {%s, stop_on_invalid_record: false, columns: [{name: id, type: long}]}
                out: {type: 'null'}
                """.formatted(in, parser));

        assertThat(Cli.run("run", config, "--max-errors", 0).status()).isEqualTo(1);
        Cli.succeeds("run", config, "--rejects", rejects, "--report", report);
        expectCounts(2, 1, 0);
        assertThat(kept("raw")).containsExactly(lines.split(";")[1]);
    }

    @Test
    void aFilterRejectsARowAtItsPlaceInTheInput() throws Exception {
        Files.writeString(in, "1,10\n2\n3,30\nz,40\n5,x\n\n6,\"y\ny\"\n7,70,7\n8,80\n");
        Path config = Files.writeString(directory.resolve("job.yml"), """
                in:
                  type: file
                  path_prefix: '%s'
                  parser: {type: csv, columns: [{name: a, type: long}, {name: b, type: string}]}
                filters:
                  - {type: row, where: a != 3}
                  - {type: typecast, columns: [{name: b, type: long}]}
                out: {type: 'null'}
                """.formatted(in));

        assertThat(Cli.run("run", config, "--max-errors", 2).err()).contains("line 5, column 2 (b): 'x'");
        Cli.succeeds("run", config, "--max-errors", 5, "--rejects", rejects, "--report", report);
        expectCounts(2, 5, 1);
        assertThat(kept("line, raw")).containsExactly("2|2", "4|z,40", "5|5,x", "7|6,\"y\ny\"", "9|7,70,7");
    }

    @Test
    void theyCanBeKeptInABucket() throws Exception {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        for (int run = 0; run < 2; run++) {
            Process copy = Cli.start(
                    minio.environment(),
                    "copy",
                    in,
                    out,
                    "--schema",
                    SCHEMA,
                    "--mode",
                    "append",
                    "--max-errors",
                    3,
                    "--rejects",
                    "s3://" + bucket + "/bad");
            assertThat(Cli.finish(copy, new byte[0]).status()).isZero();
        }

        Files.write(rejects, minio.get(bucket, "bad"));
        assertThat(kept("line")).containsExactly("3", "6", "7", "3", "6", "7");
    }

    /// Rows 100, 200 and so on are bad, over many slices.
    private String manyRows() throws IOException {
        Files.writeString(
                in,
                IntStream.rangeClosed(1, 20_000)
                        .mapToObj(row -> row % 100 == 0 ? "x,bad\n" : row % 2 + ",good\n")
                        .collect(Collectors.joining()));
        return "file('" + in + "', CSV, '" + SCHEMA + "')";
    }

    @Test
    void aQueryCountsExactlyAndInOrder() throws Exception {
        String query = "INSERT INTO FUNCTION file('" + out + "') SELECT id FROM " + manyRows()
                + " WHERE id = 1 SETTINGS max_threads = 4,"
                + " min_chunk_bytes_for_parallel_parsing = 4096, input_format_allow_errors_num = ";

        assertThat(sql(query + 149).err()).contains("line 15000,", "input_format_allow_errors_num allows only 149");
        assertThat(sql(query + 200).status()).isZero();
        expectCounts(10_000, 200, 9800);
        assertThat(kept("line"))
                .isEqualTo(IntStream.rangeClosed(1, 200)
                        .mapToObj(bad -> bad + "00")
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "in.csv | id,note;1,a;2;3,\"c\"c;4,d",
                "in.ndjson | junk;{\"id\":1};{\"id\":2,;{\"id\":4,\"note\":\"d\"}"
            })
    void aQueryInfersItsColumnsFromTheGoodRows(String name, String lines) throws IOException {
        in = Files.writeString(directory.resolve(name), lines.replace(';', '\n'));
        String query = "SELECT id, note FROM file('" + in + "') INTO OUTFILE '" + out + "' FORMAT CSV";

        assertThat(sql(query).err()).contains("to skip such rows, use input_format_allow_errors_num");
        assertThat(sql(query + " SETTINGS input_format_allow_errors_num = 2").status())
                .isZero();
        assertThat(out).content().startsWith("1,").endsWith("4,\"d\"\n").hasLineCount(2);
    }

    @Test
    void aJobThatWidensATypeKeepsEachRejectOnce() throws Exception {
        copy("--max-errors", 3);
        Files.writeString(
                in, "n,m\n1\n" + "1000000,2000000\n".repeat(333_333) + "1,0.5\n" + "1000000,2000000\n".repeat(250_000));
        Cli.Result result = Cli.run("copy", in, out, "--max-errors", 1, "--rejects", rejects, "--mode", "replace");

        assertThat(result.err()).contains("starting again", "Done: 583,334 rows");
        assertThat(kept("line")).containsExactly("2");
    }

    @Test
    void theRatioIsOfTheRowsSoFar() throws Exception {
        String load = "CREATE TABLE t ENGINE = MergeTree ORDER BY id AS SELECT * FROM " + manyRows()
                + " SETTINGS input_format_allow_errors_num = 5, input_format_allow_errors_ratio = ";

        assertThat(sql(load + "0.0099").err()).contains("line 600,");
        assertThat(sql(load + "0.01").status()).isZero();
        expectCounts(19_800, 200, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO t", "CREATE OR REPLACE TABLE t ENGINE = MergeTree ORDER BY id AS"})
    void aTableGetsNoRowsIfTheRejectsCannotBeKept(String load) throws Exception {
        Path tables = directory.resolve("db");
        Cli.succeeds("sql", "CREATE TABLE t (" + SCHEMA + ") ENGINE = MergeTree ORDER BY id", "--path", tables);
        String statement = load + " SELECT * FROM file('/dev/stdin', CSV, '" + SCHEMA + "')";
        Process job = Cli.start(Map.of(), "sql", statement, "--path", tables, "--max-errors", 1, "--rejects", rejects);

        // More than a pipe holds, so the job has checked the rejects' place and is reading.
        job.getOutputStream().write("1,good\n".repeat(100_000).getBytes(UTF_8));
        Files.createDirectory(rejects);

        assertThat(Cli.finish(job, "x,bad\n".getBytes(UTF_8)).err()).contains("it is a directory");
        assertThat(Cli.csv(directory, "table:t", "--path", tables)).containsExactly("id,note");
    }

    @Test
    void theStatementsOfAScriptShareTheFile() throws Exception {
        String load = "INSERT INTO t SELECT * FROM file('" + in + "', CSV, '" + SCHEMA + "');";
        Cli.Result result = sql("CREATE TABLE t (" + SCHEMA
                + ") ENGINE = MergeTree ORDER BY id; SET input_format_allow_errors_num = 3;" + load + load);

        assertThat(result.status()).as(result.err()).isZero();
        assertThat(kept("line")).containsExactly("3", "6", "7", "3", "6", "7");
    }
}
