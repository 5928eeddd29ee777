package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `copy --select` and `--where`.
class FilteredCopyTest {
    @TempDir
    Path directory;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }

    private Path orders() throws IOException {
        return write("orders.csv", "id,price,shop\n1,2.5,north\n2,,south\n3,4,north\n");
    }

    @Test
    void keepsOrderOverManyBatchesAndCountsWhatItLeavesOut() throws IOException {
        Path numbers = write(
                "numbers.csv",
                IntStream.range(0, 300_000)
                        .mapToObj(n -> n + "," + n % 5)
                        .collect(Collectors.joining("\n", "n,m\n", "")));
        Path receipt = directory.resolve("receipt.json");
        List<String> rows = Cli.csv(
                directory,
                numbers,
                "--select",
                "intDiv(n, m) AS q, n",
                "--where",
                "m != 0 AND (n < 90000 OR n > 250000)",
                "--threads",
                3,
                "--report",
                receipt);
        List<String> expected = IntStream.range(0, 300_000)
                .filter(n -> n % 5 != 0 && (n < 90_000 || n > 250_000))
                .mapToObj(n -> n / (n % 5) + "," + n)
                .toList();
        assertThat(rows.getFirst()).isEqualTo("q,n");
        assertThat(rows.subList(1, rows.size())).isEqualTo(expected);
        assertThat(Files.readString(receipt).replace(" ", ""))
                .contains("\"rows_read\":300000", "\"rows_filtered\":" + (300_000 - expected.size()));
    }

    @Test
    void picksColumnsWithoutConvertingTheOthers() throws IOException {
        assertThat(Cli.csv(
                        directory,
                        orders(),
                        "--schema",
                        "id UInt8, price UInt8, shop String",
                        "--select",
                        "shop AS s, id"))
                .containsExactly("s,id", "north,1", "south,2", "north,3");
        assertThat(Cli.csv(
                        directory,
                        orders(),
                        "--select",
                        "* EXCEPT (id, price, shop), _file, 7 AS k",
                        "--where",
                        "price > 3"))
                .containsExactly("_file,k", "orders.csv,7");
    }

    @Test
    void pickingColumnsNeverLoadsDuckDb() throws Exception {
        Path log = directory.resolve("classes.log");
        Process process = Cli.start(
                Map.of("JAVA_TOOL_OPTIONS", "-Xlog:class+load:file=" + log),
                "copy",
                orders(),
                "-",
                "--select",
                "shop AS s, _row_number");
        assertThat(Cli.finish(process, new byte[0]).out()).startsWith("s,_row_number\nnorth,0\n");
        assertThat(Files.readString(log)).contains("filter.RowRun").doesNotContain("duck.Api");
    }

    @Test
    void reachesDirectoriesAndVirtualColumnsAndSkipsObjects() throws IOException {
        write("lake/day=1/a.csv", "n\nbroken\n");
        write("lake/day=2/b.csv", "n\n5\n6\n");
        String lake = directory + "/lake/*/*.csv";
        assertThat(Cli.csv(directory, lake, "--schema", "n UInt8", "--where", "day = 2 AND _row_number = 1"))
                .containsExactly("n,day", "6,2");
        assertThat(Cli.csv(directory, lake, "--select", "day, upper(_file) AS f", "--where", "_path LIKE '%1/a.csv'"))
                .containsExactly("day,f", "1,A.CSV");
        assertThat(Cli.csv(directory, lake, "--where", "day = 3")).containsExactly("n,day");
    }

    @Test
    void aFilesOwnColumnStaysThoughItIsNamedLikeAVirtualOne() throws IOException {
        Path file = write("a.csv", "n,_path\n1,x\n2,y\n");
        assertThat(Cli.csv(directory, file, "--where", "_path = 'y'")).containsExactly("n,_path", "2,y");
    }

    @Test
    void appliesToTablesOnEitherSide() throws IOException {
        Path tables = directory.resolve("tables");
        Cli.succeeds("copy", orders(), "table:a", "--path", tables, "--where", "id > 1", "--select", "*, _file AS f");
        Cli.succeeds("copy", "table:a", "table:b", "--path", tables, "--select", "id * 10 AS id, shop, f");
        Path receipt = directory.resolve("receipt.json");
        Cli.succeeds(
                "copy",
                "table:a",
                "table:a",
                "--path",
                tables,
                "--mode",
                "append",
                "--where",
                "id = 2",
                "--report",
                receipt);
        assertThat(Files.readString(receipt).replace(" ", "")).contains("\"rows_written\":1", "\"rows_filtered\":1");
        assertThat(Cli.csv(directory, "table:b", "--path", tables, "--where", "shop = 'north'"))
                .containsExactly("id,shop,f", "30,north,orders.csv");
        assertThat(Cli.run("copy", "table:b", "null:", "--path", tables, "--select", "count()")
                        .err())
                .contains("count does not work on one row at a time");
    }

    @Test
    void rowsThatAFilterRejectsAreCountedApartFromThoseThatItLeavesOut() throws IOException {
        Path config = write("job.yml", """
                in: {type: file, path_prefix: '%s', parser: {type: csv, columns: [{name: n, type: string}]}}
                filters: [{type: row, where: n != '2'}, {type: typecast, columns: [{name: n, type: long}]}]
                out: {type: file, path_prefix: '%s', sequence_format: '', file_ext: .csv, formatter: {type: csv}}
                """.formatted(write("in.csv", "1\n2\nx\n4\n"), directory.resolve("out")));
        Path rejects = directory.resolve("rejects.ndjson");
        Path receipt = directory.resolve("receipt.json");
        Cli.succeeds("run", config, "--max-errors", 1, "--rejects", rejects, "--report", receipt);
        assertThat(Files.readAllLines(directory.resolve("out.csv"))).containsExactly("n", "1", "4");
        assertThat(Files.readString(rejects)).hasLineCount(1).contains("\"line\":3");
        assertThat(Files.readString(receipt).replace(" ", ""))
                .contains("\"rows_read\":4", "\"rows_rejected\":1", "\"rows_filtered\":1");
    }

    @Test
    void aFaultNamesItsOptionAndPublishesNothing() throws IOException {
        Path out = directory.resolve("out.csv");
        Cli.Result unknown = Cli.run("copy", orders(), out, "--select", "id", "--where", "1 < prize");
        assertThat(unknown.err())
                .contains("--where: column 5: there is no column or alias 'prize'; did you mean 'price'?");
        assertThat(unknown.status()).isEqualTo(2);
        Cli.Result failed = Cli.run("copy", orders(), out, "--select", "toUInt8(shop)");
        assertThat(failed.err()).contains("'north'").doesNotContain("Exception");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(out).doesNotExist();
    }
}
