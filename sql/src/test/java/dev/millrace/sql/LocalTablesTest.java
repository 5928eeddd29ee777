package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalTablesTest extends SessionTest {
    private static final String ORDERS =
            "CREATE TABLE t (id UInt8, day Date, note Nullable(String)) ENGINE = MergeTree PARTITION BY "
                    + "toYear(day) ORDER BY id;";

    @Test
    void aQueryAloneMakesNoDirectory() {
        assertThat(sql("SELECT 1; SHOW TABLES; SELECT count() FROM system.query_log"))
                .isEqualTo("1\n0\n");
        assertThat(catalog()).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"s3_1", "s3", "url"})
    void aTableNamedLikeAFunctionShowsItsColumns(String name) {
        assertThat(sql("CREATE TABLE " + name + " (a Int8, b Int8, c Nullable(Int8)); SHOW CREATE " + name))
                .contains("`c` Nullable(Int8)");
    }

    @Test
    void aDraftThatOutlivesItsProcessCostsNoPublishedRows() throws IOException {
        sql("CREATE TABLE kept AS SELECT 1 AS a");
        Path rows = catalogFiles().stream()
                .filter(file -> file.toString().endsWith(".duckdb"))
                .findFirst()
                .orElseThrow();
        Path draft = Files.createFile(Path.of(rows.toString().replace(".duckdb", ".draft")));
        assertThat(sql("CREATE TABLE other (a Int8); SELECT * FROM kept")).isEqualTo("1\n");
        assertThat(draft).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "file('http://me:hush@localhost/a.csv')",
                "file('a.csv', CSV, 'a Int8', 'hush')",
                "s3('http://127.0.0.1:1/b/a.csv', NOSIGN, 'hush')",
                "s3('http://127.0.0.1:1/b/a.csv', 'id', 'key', 'token', 'hush')",
                "s3('http://127.0.0.1:1/b/a.csv', 'id', 'key', format = 'hush')",
                "s3('http://127.0.0.1:1/b/a.csv', CSV, 'a/hush+b')",
                "s3('http://127.0.0.1:1/b/a.csv', CSV, '1hush', 'hush')",
                "url('http://127.0.0.1:1/a.csv', 'hush')"
            })
    void aSecretInTheWrongPlaceIsNotEchoed(String function) {
        assertThat(error("SELECT * FROM " + function)).doesNotContain("hush");
    }

    @Test
    void rowsLastAndAreSortedByTheKeys() {
        sql(ORDERS + "INSERT INTO t VALUES (1, '2021-01-01', NULL), (3, '2020-06-01', ''), (2, '2020-01-01', 'a')");
        assertThat(receipt.rowsWritten()).isEqualTo(3);
        assertThat(sql("SELECT * FROM t")).isEqualTo("2\t2020-01-01\ta\n3\t2020-06-01\t\n1\t2021-01-01\t\\N\n");
        assertThat(sql("INSERT INTO t SELECT * FROM t; SELECT count() FROM default.t"))
                .isEqualTo("6\n");
        assertThat(sql("TRUNCATE TABLE t; SELECT count() FROM t; DROP TABLE t; EXISTS t; DROP TABLE IF EXISTS t"))
                .isEqualTo("0\n0\n");
        assertThat(catalog().resolve("data")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "VALUES (1, '2020-01-01', ''), (300, '2020-01-01', '')", "VALUES (1.5, '2020-01-01', '')",
                        "VALUES (NULL, '2020-01-01', '')",
                "VALUES (1, '2023-02-30', '')", "VALUES (1, '2020-01-01')",
                        "SELECT number, '2020-01-01', '' FROM numbers(1000)",
                "FORMAT CSV\n1,2020-01-01,a\n256,2020-01-01,b", "(id, id) VALUES (1, 1)", "(ids) VALUES (1)"
            })
    void aBadInsertAddsNoRow(String rows) {
        sql(ORDERS);
        error("INSERT INTO t " + rows);
        assertThat(sql("SELECT count() FROM t")).isEqualTo("0\n");
    }

    @Test
    void columnsThatAreLeftOutGetClickHousesDefaults() {
        String script = """
                CREATE TABLE d (k Int8, n UInt16 DEFAULT k * 2, m Int64 DEFAULT n + 1, s String, t DateTime, day Date,
                  e Enum8('b' = 2, 'a' = 1), u UUID, a Array(String), o Nullable(Int8),
                  f Float32, x Decimal(9, 2), b Bool)
                ENGINE = Memory;
                INSERT INTO d (k) VALUES (5);
                INSERT INTO d (a, k, n) SELECT ['x', 'y'], 6, 1;
                SELECT * FROM d ORDER BY k""";
        ClickHouse.query("DROP TABLE IF EXISTS d", "TSV");
        assertThat(sql(script)).isEqualTo(ClickHouse.query(script, "TSV")).startsWith("5\t10\t11\t");
    }

    @Test
    void anEmptyFieldTakesItsColumnsDefault() {
        sql("CREATE TABLE d (k Int8, s String DEFAULT 'none', n Int8 DEFAULT k + 1, o Nullable(Int8) DEFAULT 1)");
        sql("INSERT INTO d (k, s, n) FORMAT CSV\n1,,\n2,\"\",7");
        assertThat(sql("SELECT * FROM d")).isEqualTo("1\tnone\t2\t1\n2\t\t7\t1\n");
        assertThat(error("INSERT INTO d FORMAT CSV\n1,,,")).contains("NULL or the DEFAULT of 'o'");
    }

    @Test
    void aCommentEndsAtAnyLineBreak() {
        assertThat(sql("-- one\rSELECT 1 -- two\r")).isEqualTo("1\n");
    }

    @Test
    void takesRowsInAFormat() throws IOException {
        write("rows.tsv", "3\t2020-01-03\t\\N\n");
        sql(ORDERS + """
                INSERT INTO t FORMAT CSVWithNames
                note,id,day
                "a;b",1,2020-01-01

                INSERT INTO t (day, id) FORMAT JSONEachRow {"id": 2, "day": "2020-01-02"}

                INSERT INTO t FROM INFILE '$DIR/rows.tsv'""");
        assertThat(sql("SELECT id, note FROM t ORDER BY day")).isEqualTo("1\ta;b\n2\t\\N\n3\t\\N\n");
    }

    @Test
    void aFailedReplacementLeavesTheOldTable() throws IOException {
        sql("CREATE TABLE t ENGINE = MergeTree ORDER BY n AS SELECT number AS n FROM numbers(3)");
        error("CREATE OR REPLACE TABLE t (n UInt8) AS SELECT number FROM numbers(300)");
        assertThat(error("CREATE TABLE t (a Int8)")).startsWith("the table default.t already exists");
        sql("CREATE TABLE IF NOT EXISTS t (a Int8); CREATE OR REPLACE TABLE t AS SELECT n + 1 AS m FROM t; "
                + "CREATE TABLE u AS t");
        assertThat(sql("SELECT sum(m) FROM t; SELECT count(m) FROM u")).isEqualTo("6\n0\n");
        assertThat(catalogFiles())
                .filteredOn(file -> file.toString().endsWith(".duckdb"))
                .hasSize(2);
    }

    @Test
    void aKeyMustBeAnExpressionOfTheColumns() {
        assertThat(error("CREATE TABLE t (id Int8) ORDER BY ids")).contains("column 35", "'ids'");
        assertThat(error("CREATE TABLE t (id Int8) ENGINE = ReplacingMergeTree ORDER BY id"))
                .contains("'ReplacingMergeTree' is not supported");
        assertThat(sql("SHOW TABLES")).isEmpty();
    }

    @Test
    void anyNameStaysText() {
        String table = "`../x'; DROP \\`t\\` <b>`";
        sql("CREATE DATABASE `A b`; USE `A b`; CREATE TABLE " + table
                + " (`a\"'` String COMMENT 'it''s', `A\"'` Int8); INSERT INTO " + table + " VALUES ('''; --', 1)");
        assertThat(sql("SELECT * FROM `A b`." + table + " FORMAT CSVWithNames"))
                .isEqualTo("\"a\"\"'\",\"A\"\"'\"\n\"'; --\",1\n");
        assertThat(sql("SHOW TABLES FROM `A b` FORMAT TSVRaw")).isEqualTo("../x'; DROP `t` <b>\n");
        String created = sql("SHOW CREATE TABLE `A b`." + table + " FORMAT TSVRaw");
        assertThat(sql("DROP DATABASE `A b`; CREATE DATABASE `A b`;" + created + "; SHOW CREATE `A b`." + table
                        + " FORMAT TSVRaw"))
                .isEqualTo(created);
    }

    @Test
    void describesAsClickHouseDoes() {
        String script = """
                CREATE TABLE described (a LowCardinality(Nullable(String)) COMMENT 'note', b Date32,
                  c DateTime64(3, 'Asia/Tokyo'),
                  d BIGINT DEFAULT 1, e Decimal64(2), f Tuple(Int8, Array(DateTime))) ENGINE = Memory;
                DESCRIBE described""";
        assertThat(sql(script)).isEqualTo(ClickHouse.query(script, "TSV"));
    }

    @Test
    void aSettingIsKnownOrRefused() {
        assertThat(sql("SET max_threads = 1, max_block_size = 5; SHOW SETTINGS LIKE 'max\\_thr%'"))
                .isEqualTo("max_threads\t1\n");
        assertThat(error("SELECT 1 SETTINGS max_thread = 1"))
                .isEqualTo("line 1, column 19: the setting 'max_thread' is not supported; did you mean 'max_threads'?");
    }

    @Test
    void generatedRowsFitTheirTypesAndFollowTheirSeed() {
        String columns = "a UInt8, b Nullable(Int64), c String, d Date, e DateTime64(3), f Decimal(30, 2), g "
                + "Enum(\\'x\\'), h UUID, i Float32, j Bool";
        String query = "SELECT * FROM generateRandom('" + columns + "', 7) LIMIT 10000";
        String rows = sql(query);
        assertThat(rows.lines().distinct()).hasSize(10_000);
        assertThat(sql(query + " SETTINGS max_threads = 1")).isEqualTo(rows);
        sql(query + " INTO OUTFILE '$DIR/r.tsv'");
        assertThat(sql("SELECT * FROM file('$DIR/r.tsv', TSV, '" + columns + "')"))
                .isEqualTo(rows);
    }

    @Test
    void aDefinitionOfALaterReleaseIsRefused() throws IOException {
        sql(ORDERS);
        Path file = catalog().resolve("tables/default/t.sql");
        Files.writeString(file, Files.readString(file).replace("format 1", "format 2"));
        assertThat(error("SELECT * FROM t")).endsWith("a later release of millrace wrote it");
    }
}
