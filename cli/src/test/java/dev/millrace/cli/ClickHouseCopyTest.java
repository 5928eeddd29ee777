package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.sql.syntax.Redactor;
import dev.millrace.testkit.ClickHouseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Reaches a real server, and ClickHouse's binary formats, through each command.
@Timeout(60)
class ClickHouseCopyTest {
    private static final String SCHEMA = "id UInt32, name Nullable(String)";

    @TempDir
    Path directory;

    private ClickHouseServer server;
    private String database;
    private String place;
    private Path csv;

    @BeforeEach
    void prepare() throws IOException {
        server = ClickHouseServer.shared();
        database = server.newDatabase();
        place = "127.0.0.1:" + server.port() + "/" + database + "/t";
        csv = Files.writeString(directory.resolve("in.csv"), "id,name\n1,a\n2,\n");
    }

    private String tables() {
        return server.query("SELECT name FROM system.tables WHERE database = '" + database + "'");
    }

    private String rows() {
        return server.query("SELECT * FROM " + database + ".t ORDER BY id");
    }

    @Test
    void copiesThroughATableAndBinaryFiles() {
        Cli.succeeds("copy", csv, "clickhouse://" + place, "--schema", SCHEMA);
        assertThat(rows()).isEqualTo("1\ta\n2\t\\N\n");
        assertThat(Cli.run("copy", csv, "clickhouse://" + place, "--schema", SCHEMA)
                        .err())
                .contains("--mode append");

        Path blocks = directory.resolve("t.native.gz");
        Path binary = directory.resolve("t.bin");
        Cli.succeeds("copy", "clickhouse://" + place, blocks);
        Cli.succeeds("copy", blocks, binary, "--to", "RowBinary");
        Cli.succeeds("copy", binary, directory.resolve("out.csv"), "--from", "RowBinary", "--schema", SCHEMA);
        assertThat(directory.resolve("out.csv")).hasSameTextualContentAs(csv);
        assertThat(Cli.run("copy", blocks, binary, "--to", "RowBinary", "--mode", "append")
                        .err())
                .contains("appending to a RowBinary file is not supported");
    }

    @Test
    void readsTextByTheTypesOfATableThatExists() throws IOException {
        server.query("CREATE TABLE " + database + ".t (id UInt8, code String, at DateTime('Asia/Tokyo'), day Date, "
                + "n Nullable(Int8)) ENGINE = MergeTree ORDER BY id");
        Files.writeString(
                csv,
                "id;code;at;day;n\n1;1,50;31.01.2024 09:00:00;31.01.2024;\"\"\n"
                        + "2;2,5;31.01.2024 10:00:00;01.02.2024;3\n");

        Cli.succeeds("copy", csv, "clickhouse://" + place, "--mode", "append");

        assertThat(rows())
                .isEqualTo(
                        "1\t1,50\t2024-01-31 09:00:00\t2024-01-31\t\\N\n2\t2,5\t2024-01-31 10:00:00\t2024-02-01\t3\n");
    }

    @Test
    void runsAConfig() throws IOException {
        Path config = Files.writeString(directory.resolve("job.yml"), """
                in:
                  type: file
                  path_prefix: %s
                  parser: {type: csv, skip_header_lines: 1,
                           columns: [{name: id, type: long}, {name: name, type: string}]}
                out: {type: clickhouse, host: 127.0.0.1, port: %d, user: %s, password: '%s', database: %s, table: t,
                      mode: append, order_by: [id]}
                """.formatted(
                        csv, server.port(), ClickHouseServer.USER, ClickHouseServer.PASSWORD, database));
        Cli.succeeds("run", config);
        assertThat(rows()).isEqualTo("1\ta\n2\t\\N\n");
    }

    @Test
    void writesAndReadsInSql() {
        Path out = directory.resolve("out.tsv");
        Cli.succeeds("sql", "--path", directory.resolve("tables"), """
                INSERT INTO FUNCTION clickhouse('%1$s', mode = 'create')
                SELECT number AS id, toDate('2020-01-02') AS day,
                CAST('x' AS LowCardinality(String)) AS tag FROM numbers(4);
                INSERT INTO FUNCTION file('%2$s/t.native') SELECT * FROM clickhouse('clickhouse://%1$s') WHERE id > 1;
                INSERT INTO FUNCTION file('%2$s/t.bin') SELECT day, id FROM file('%2$s/t.native');
                SELECT sum(id), max(day), (SELECT count() FROM clickhouse('%1$s'))
                FROM file('%2$s/t.bin', RowBinary, 'day Date, id UInt64') INTO OUTFILE '%3$s'
                """.formatted(place, directory, out));
        assertThat(out).hasContent("5\t2020-01-02\t4");
    }

    @Test
    void aLoggedStatementHidesThePassword() {
        for (String call :
                List.of("('me:hunter2@h/d/t')", "( 'clickhouse://me:hunter2@h/d/t')", "(table = 'me:hunter2@h/d/t')")) {
            assertThat(Redactor.redact("SELECT 1 FROM a JOIN clickhouse" + call + " b USING x", _ -> false))
                    .doesNotContain("hunter2");
        }
    }

    @ParameterizedTest
    @CsvSource({"replace, 2", "append, 4"})
    @EnabledOnOs(OS.LINUX)
    void aKilledLoadChangesNothingAndARerunTidiesUp(String mode, int rowsAfter) throws Exception {
        Cli.succeeds("copy", csv, "clickhouse://" + place, "--schema", SCHEMA);
        Process load = Cli.start(Map.of(), "copy", "-", "clickhouse://" + place, "--schema", SCHEMA, "--mode", mode);
        try {
            byte[] some = "7,z\n".repeat(1 << 18).getBytes(UTF_8);
            while (server.query("SELECT DISTINCT table FROM system.parts WHERE database = '" + database + "'")
                    .equals("t\n")) {
                load.getOutputStream().write(some);
            }
        } finally {
            load.destroyForcibly().waitFor();
        }
        assertThat(tables()).contains("_millrace_");
        assertThat(rows()).isEqualTo("1\ta\n2\t\\N\n");

        Cli.succeeds("copy", csv, "clickhouse://" + place, "--schema", SCHEMA, "--mode", mode);
        assertThat(rows()).hasLineCount(rowsAfter);
        assertThat(tables()).isEqualTo("t\n");
    }
}
