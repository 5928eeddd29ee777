package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.testkit.google.GoogleStandIn;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Runs `sql`, and `copy` on tables, as a user would.
@Timeout(60)
class SqlProcessTest {
    private static final String ENDLESS = "SELECT number AS a FROM system.numbers";
    private static final String ONE_ROW = "CREATE TABLE t (a UInt64); INSERT INTO t VALUES (7)";

    @TempDir
    Path directory;

    private Path tables() {
        return directory.resolve("tables");
    }

    private Process start(String... statements) throws IOException {
        Object[] words = Stream.concat(Stream.of("sql", "--path", tables()), Stream.of(statements))
                .toArray();
        return Cli.start(Map.of("TMPDIR", directory.toString()), words);
    }

    private void sql(String statements) {
        Cli.succeeds("sql", "--path", tables(), statements);
    }

    private String rows(String table) throws IOException {
        Path result = directory.resolve("result.tsv");
        sql("SELECT * FROM " + table + " INTO OUTFILE '" + result + "' TRUNCATE");
        return Files.readString(result);
    }

    private List<String> dataFiles() throws IOException {
        return Cli.files(tables().resolve("data"));
    }

    /// Returns once the statement has written rows that it has not committed.
    private Process startWriting(String statement) throws Exception {
        long before = dataBytes();
        Process process = start(statement);
        await(process, () -> dataBytes() > before + 100_000);
        return process;
    }

    private long dataBytes() throws IOException {
        return dataFiles().stream()
                .mapToLong(
                        name -> tables().resolve("data").resolve(name).toFile().length())
                .sum();
    }

    private static void await(Process process, Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(10);
        }
    }

    @Test
    void takesRowsFromStandardInputOnce() throws Exception {
        Cli.Result result = Cli.finish(
                start("-- a comment\n" + ONE_ROW
                        + "; INSERT INTO t FORMAT CSV; SELECT sum(a) FROM t; INSERT INTO t FORMAT CSV"),
                "1\n2\n".getBytes(UTF_8));
        assertThat(result.out()).isEqualTo("10\n");
        assertThat(result.err()).contains("standard input has been read already");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void aScriptOnStandardInputLeavesNoRowsThere() throws Exception {
        String script = "\uFEFF" + ONE_ROW + ";\r\nselect a FROM t;\r\nINSERT INTO t FORMAT CSV;\r\n";
        Cli.Result result = Cli.finish(start(), script.getBytes(UTF_8));
        assertThat(result.out()).isEqualTo("7\n");
        assertThat(result.err()).contains("line 3", "the statements come from standard input");
    }

    @Test
    void aFileThatAppearsDuringAnInsertIsKept() throws Exception {
        Path file = directory.resolve("a.csv");
        Process insert = start("INSERT INTO FUNCTION file('" + file + "', CSV, 'a Int8') FORMAT CSV");
        insert.getOutputStream().write("1\n".repeat(2_000_000).getBytes(UTF_8));
        await(insert, () -> Cli.files(directory).stream().anyMatch(name -> name.endsWith(".tmp")));
        Files.writeString(file, "2\n");
        assertThat(Cli.finish(insert, new byte[0]).err()).contains("run the statement again");
        assertThat(file).hasContent("2\n");
    }

    @Test
    void copiesToAndFromTablesInEachMode() throws IOException {
        Path first = Files.writeString(directory.resolve("first.csv"), "a,b\n1,x\n");
        Path second = Files.writeString(directory.resolve("second.csv"), "b,a\ny,2\n");
        Path out = directory.resolve("out.csv");
        Cli.succeeds("copy", first, "table:t", "--schema", "a Int8, b String", "--path", tables());
        assertThat(Cli.run("copy", second, "table:t", "--all-text", "--path", tables())
                        .err())
                .contains("already exists");
        Cli.succeeds("copy", second, "table:t", "--all-text", "--mode", "append", "--path", tables());
        assertThat(rows("t")).isEqualTo("1\tx\n2\ty\n");
        Cli.succeeds("copy", second, "table:t", "--all-text", "--mode", "replace", "--path", tables());
        assertThat(Cli.run("copy", "table:t", out, "--all-text", "--path", tables())
                        .err())
                .contains("do not apply");
        Cli.succeeds("copy", "table:t", out, "--path", tables());
        assertThat(out).hasContent("a,b\n2,y\n");
    }

    @Test
    void anInsertKeepsOthersOffItsTableAndIfKilledAddsNoRow() throws Exception {
        sql(ONE_ROW);
        Process insert = startWriting("INSERT INTO t " + ENDLESS);
        try {
            assertThat(Cli.run("sql", "--path", tables(), "SELECT count() FROM t")
                            .err())
                    .contains("default.t", "in use by another process");
            for (String removal : List.of("DROP TABLE t", "CREATE OR REPLACE TABLE t AS SELECT 1")) {
                assertThat(Cli.run("sql", "--path", tables(), removal).err())
                        .contains("default.t is being written by another process");
            }
            assertThat(dataFiles()).filteredOn(name -> name.endsWith(".duckdb")).hasSize(1);
        } finally {
            insert.destroyForcibly().waitFor();
        }
        assertThat(rows("t")).isEqualTo("7\n");
    }

    @Test
    void theRowsOfAKilledReplacementAreRemovedLater() throws Exception {
        sql(ONE_ROW);
        List<String> before = dataFiles();
        Process replace = startWriting("CREATE OR REPLACE TABLE t AS " + ENDLESS);
        try {
            sql("CREATE TABLE u (a Int8); DROP TABLE u");
            assertThat(dataFiles()).filteredOn(name -> name.endsWith(".duckdb")).hasSize(2);
        } finally {
            replace.destroyForcibly().waitFor();
        }
        sql("CREATE TABLE u (a Int8); DROP TABLE u");
        assertThat(dataFiles()).isEqualTo(before);
        assertThat(rows("t")).isEqualTo("7\n");
    }

    @Test
    void aSignalCancelsAndLeavesNothing() throws Exception {
        sql(ONE_ROW);
        List<String> before = dataFiles();
        Process replace = startWriting("CREATE OR REPLACE TABLE t AS " + ENDLESS);
        replace.toHandle().destroy();
        Cli.Result result = Cli.finish(replace, new byte[0]);
        assertThat(result.status()).isEqualTo(143);
        assertThat(result.err()).contains("cancelled by a signal");
        assertThat(dataFiles()).isEqualTo(before);
        assertThat(rows("t")).isEqualTo("7\n");
    }

    @Test
    void theStatusTellsWhetherAFullDiskKeptTheRows() throws Exception {
        sql(ONE_ROW);
        // The write-ahead log fits within this limit, and a checkpoint does not.
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 400; exec \"$@\"", "sh"));
        command.addAll(Cli.command("sql", "--path", tables(), "INSERT INTO t VALUES (8)"));
        Cli.Result result = Cli.finish(new ProcessBuilder(command).start(), new byte[0]);
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(rows("t")).isEqualTo("7\n8\n");
    }

    @Test
    void sendsAQueryToBigQuery() throws Exception {
        try (var google = GoogleStandIn.start(directory)) {
            google.bigQuery().createDataset("sales");
            String insert = "INSERT INTO FUNCTION bigquery('" + google.project()
                    + "/sales/odd') SELECT toInt32(number) AS n FROM numbers(4) WHERE n % 2 = 1";
            Cli.Result result =
                    Cli.finish(Cli.start(google.environment(), "sql", "--path", tables(), insert), new byte[0]);
            assertThat(result.status()).as(result.err()).isZero();
            assertThat(google.bigQuery().rows("sales", "odd")).containsExactlyInAnyOrder("{\"n\":1}", "{\"n\":3}");
        }
    }

    @Test
    void theShellOutlastsErrorsAndKeepsNoSecret() throws Exception {
        Path script = Path.of("/usr/bin/script");
        assumeTrue(System.getProperty("os.name").equals("Linux") && Files.isExecutable(script), "needs a terminal");
        sql(ONE_ROW);
        String command = Cli.command("sql", "--path", tables()).stream()
                .map(word -> "'" + word + "'")
                .collect(Collectors.joining(" "));
        var builder = new ProcessBuilder(script.toString(), "-qec", command, "/dev/null");
        builder.environment().put("TERM", "dumb");
        Process shell = builder.start();
        try (OutputStream keys = shell.getOutputStream()) {
            keys.write("SELECT * FROM s4('u', 'id', 'hush');\nINSERT INTO t FORMAT CSV;\nSELECT a *\n6 FROM t;\nexit\n"
                    .getBytes(UTF_8));
            keys.flush();
            assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8))
                    .contains("'s4' is not supported", "rows cannot", " 42 ")
                    .doesNotContain("WARN");
        }
        assertThat(shell.waitFor()).isZero();
        assertThat(tables().resolve("history"))
                .content()
                .contains("[HIDDEN]", "SELECT a *\\n6 FROM t;")
                .doesNotContain("hush");
    }
}
