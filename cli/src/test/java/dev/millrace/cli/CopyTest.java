package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyTest {
    private static final String SCHEMA = "id UInt8, name Nullable(String)";

    @TempDir
    Path directory;

    private Path file(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }

    @Test
    void takesFormatsAndCodecsFromTheNames() throws IOException {
        Path in = Files.write(directory.resolve("In.2024.CSV.GZ"), Cli.gzip("name,id\n\"a\tb\",1\n,2\n"));
        Cli.succeeds("copy", in, directory.resolve("new/out.tsv.gz"), "--schema", SCHEMA);
        Cli.succeeds("copy", directory.resolve("new"), directory.resolve("out.ndjson"), "--schema", SCHEMA);

        assertThat(Cli.gunzip(directory.resolve("new/out.tsv.gz"))).isEqualTo("id\tname\n1\ta\\tb\n2\t\\N\n");
        assertThat(directory.resolve("out.ndjson"))
                .hasContent("{\"id\":1,\"name\":\"a\\tb\"}\n{\"id\":2,\"name\":null}");
    }

    @Test
    void readsManyFilesInOrderAndMatchesEachHeaderByName() throws IOException {
        var expected = new StringBuilder("id,name\n");
        for (int i = 1; i <= 40; i++) {
            String text = i % 2 == 0 ? "id,name\n" + i + ",x" : "name,id\nx," + i + "\n";
            Files.write(directory.resolve("part" + i + ".csv.gz"), Cli.gzip(text));
            expected.append(i).append(",x\n");
        }
        Cli.succeeds(
                "copy",
                directory + "/part{1..40}.csv.gz",
                directory.resolve("out.csv"),
                "--schema",
                SCHEMA,
                "--threads",
                3);
        assertThat(directory.resolve("out.csv")).content().isEqualTo(expected.toString());
    }

    @Test
    void createsAppendsAndReplaces() throws IOException {
        Path out = directory.resolve("out.csv.gz");
        Cli.succeeds("copy", file("a.csv", "1,a\n"), out, "--schema", SCHEMA);
        Cli.Result again = Cli.run("copy", file("b.csv", "2,b\n"), out, "--schema", SCHEMA);
        assertThat(again.status()).isEqualTo(1);
        assertThat(again.err()).contains("already exists");

        Cli.succeeds("copy", directory.resolve("b.csv"), out, "--schema", SCHEMA, "--mode", "append");
        assertThat(Cli.run("copy", directory.resolve("b.csv"), out, "--schema", "x UInt8, y String", "--mode", "append")
                        .err())
                .contains("does not start with 'x,y");
        assertThat(Cli.run("copy", file("bad.csv", "300,c\n"), out, "--schema", SCHEMA, "--mode", "replace")
                        .status())
                .isEqualTo(1);
        assertThat(Cli.gunzip(out)).isEqualTo("id,name\n1,a\n2,b\n");

        Cli.succeeds("copy", directory.resolve("b.csv"), out, "--schema", SCHEMA, "--mode", "replace");
        assertThat(Cli.gunzip(out)).isEqualTo("id,name\n2,b\n");
        assertThat(Cli.files(directory)).containsExactly("a.csv", "b.csv", "bad.csv", "out.csv.gz");
    }

    @Test
    void writesAReceiptAndTracesEachSegment() throws IOException {
        Path in = file("in.csv", "1,a\n".repeat(100_000));
        Path report = directory.resolve("report.json");
        Cli.Result result = Cli.run(
                "copy", in, directory.resolve("out.csv"), "--schema", SCHEMA, "--report", report, "-l", "trace");

        assertThat(result.err())
                .containsPattern("\\(worker-\\d\\) Segment 1 of .*in.csv: 137856 bytes, 34464 rows, [\\d.]+ ms")
                .contains("Done: 100,000 rows", "Bottleneck: ");
        String receipt = ClickHouse.query(
                "SELECT rows_read, rows_written, rows_rejected, rows_filtered, bytes_read, bytes_written, seconds > 0, "
                        + "stages.convert.busy_seconds > 0, bottleneck != '', inputs[1].etag != '' FROM file("
                        + ClickHouse.literal(report) + ", JSONEachRow)",
                "CSV");
        assertThat(receipt).isEqualTo("100000,100000,0,0,400000,400008,1,1,1,1\n");
    }

    @Test
    void pipesWithoutLosingTheLinesThatNameTheColumns() throws Exception {
        String text = "id,name\n" + "1,abcdefghij\n".repeat(200_000);
        Cli.Result result = Cli.finish(
                Cli.start(Map.of(), "copy", "-", "-", "--from", "csv.gz", "--all-text", "-l", "warn"), Cli.gzip(text));
        assertThat(result).isEqualTo(new Cli.Result(0, text, ""));
    }

    @Test
    void aSignalStopsTheJobAndLeavesNothing() throws Exception {
        Process process = Cli.start(Map.of(), "copy", "-", directory.resolve("out.csv"), "--schema", SCHEMA);
        process.getOutputStream().write("1,a\n".repeat(500_000).getBytes(UTF_8));
        process.getOutputStream().flush();
        assertThat(Cli.files(directory)).singleElement().asString().startsWith(".millrace-");

        process.toHandle().destroy();
        assertThat(process.waitFor()).isNotZero();
        assertThat(Cli.files(directory)).isEmpty();
    }

    @Test
    void givesEachOfSeveralOutputFilesOneHeader() throws IOException {
        Path job = file("job.yml", """
            exec: {min_output_tasks: 3}
            in: {type: file, path_prefix: '%s', parser: {type: csv, columns: [{name: a, type: long}]}}
            out: {type: file, path_prefix: '%s/o', sequence_format: '%%d', file_ext: '', formatter: {type: csv}}
            """.formatted(file("in.csv", "7\n"), directory));
        Cli.succeeds("run", job);
        assertThat(directory.resolve("o0")).content().isEqualTo("a\r\n7\r\n");
        assertThat(directory.resolve("o1")).content().isEqualTo("a\r\n");
        assertThat(directory.resolve("o2")).content().isEqualTo("a\r\n");
    }

    @Test
    void readsEachFileOfADirectoryOnceAndNeverItsOwnOutput() throws IOException {
        Path in = file("in/2024/a{1,2}.csv", "a,b\nx,\\N\n");
        Files.createSymbolicLink(directory.resolve("in/latest"), in.getParent());
        Files.createSymbolicLink(directory.resolve("in/.#lock"), Path.of("nowhere"));
        Path out = directory.resolve("in/out.csv");
        Cli.succeeds("copy", in, "null:", "--all-text");
        Cli.succeeds("copy", directory.resolve("in"), out, "--all-text");

        assertThat(Cli.run("copy", directory + "/./in", out, "--all-text", "--mode", "replace")
                        .err())
                .contains("both the output and one of the inputs");
        assertThat(out).content().isEqualTo("a,b\nx,\"\\N\"\n");
    }

    @Test
    void refusesToAppendAfterGzipPadding() throws IOException {
        byte[] old = Cli.gzip("id,name\n1,a\n");
        Path out = Files.write(directory.resolve("out.csv.gz"), Arrays.copyOf(old, old.length + 8));
        assertThat(Cli.run("copy", file("in.csv", "2,b\n"), out, "--schema", SCHEMA, "--mode", "append")
                        .err())
                .contains("cannot append");
        assertThat(out).hasSize(old.length + 8);
    }

    @Test
    void aCutGzipFileFailsTheJob() throws IOException {
        byte[] whole = Cli.gzip("1,a\n".repeat(1000));
        Path in = Files.write(directory.resolve("in.csv.gz"), Arrays.copyOf(whole, whole.length - 4));
        assertThat(Cli.run("copy", in, directory.resolve("out.csv"), "--schema", SCHEMA)
                        .status())
                .isEqualTo(1);
        assertThat(Cli.files(directory)).containsExactly("in.csv.gz");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            copy @/in.csv null: --decimal-mark x | 2 | --decimal-mark
            copy @/in.csv null: --all-txt | 2 | did you mean '--all-text'?
            cpy | 2 | did you mean 'copy'?
            copy @/in.csv @/out.xyz --all-text | 2 | with --to, name one of
            copy @/in.csv @/*.csv --all-text | 2 | must name one file
            copy @/in.csv ftp://host/a.csv --all-text | 2 | is no place for files
            copy @/in.csv null: --all-text --threads 0 | 2 | threads
            copy @/in.csv null: --all-text --memory 1M | 2 | at least 32 MiB
            copy @/in.csv @/out.csv --all-text --report @/no/r.json | 2 | cannot write the report
            copy @/x*.csv null: --all-text | 1 | nothing matches
            copy @/{in,out}.csv null: --all-text | 1 | there is no file at
            copy @/in.csv null: --all-text --report @/in.csv | 2 | something other than a receipt
            copy @/in.csv @/out.csv.br --all-text --to csv | 2 | plain or in gzip
            copy @/in.csv @/in.csv --all-text --to ndjson --mode append -l warn | 1 | does not start with
            run @/none.yml | 2 | none.yml
            """)
    void misuseGivesOneLineAndChangesNothing(String command, int status, String message) throws IOException {
        file("in.csv", "a,b\nx,y\n");
        Cli.Result result = Cli.run(Stream.of(command.split(" "))
                .map(word -> word.replace("@", directory.toString()))
                .toArray());
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).contains(message).hasLineCount(1);
        assertThat(Cli.files(directory)).containsExactly("in.csv");
    }
}
