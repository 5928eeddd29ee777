package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.runtime.Stage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileTablesTest extends SessionTest {
    private List<String> inputs() {
        return receipt.inputs().stream()
                .map(input -> directory.relativize(Path.of(input.name())).toString())
                .toList();
    }

    @Test
    void aPlainMoveNeedsNoDuckDb() throws IOException {
        write("a.csv", "1,x\n2,y\n");
        String move = "INSERT INTO FUNCTION file('$DIR/b.ndjson') SELECT s, n FROM file('$DIR/a.csv', CSV, 'n UInt8, "
                + "s String')";
        assertThat(sql("EXPLAIN " + move)).startsWith("Copy, without DuckDB, the columns s, n\nRead ");
        sql(move);
        assertThat(receipt.stages()).extracting(Receipt.StageTime::stage).doesNotContain(Stage.QUERY);
        assertThat(read("b.ndjson")).isEqualTo("{\"s\":\"x\",\"n\":1}\n{\"s\":\"y\",\"n\":2}\n");
        assertThat(sql("EXPLAIN " + move + " WHERE n > 1")).contains("Run in DuckDB:");
    }

    @Test
    void aFileGrowsUnlessItIsToBeTruncated() throws IOException {
        String insert = "INSERT INTO FUNCTION file('$DIR/a.csv', CSVWithNames, 'n UInt8') ";
        sql(insert + "VALUES (1);" + insert + "VALUES (2)");
        error(insert + "SETTINGS engine_file_truncate_on_insert = 1 VALUES (-1)");
        assertThat(read("a.csv")).isEqualTo("\"n\"\n1\n2\n");
        sql(insert + "SELECT 3 WHERE 0 SETTINGS engine_file_truncate_on_insert = 1");
        assertThat(read("a.csv")).isEqualTo("\"n\"\n");
    }

    @Test
    void anOutfileIsNotOverwrittenUnasked() throws IOException {
        sql("SELECT [1, 2] AS a INTO OUTFILE '$DIR/a.jsonl'");
        assertThat(error("SELECT 1 INTO OUTFILE '$DIR/a.jsonl'"))
                .endsWith("already exists; add TRUNCATE after its name to replace it, or APPEND to add to it");
        sql("SELECT [3] AS a INTO OUTFILE '$DIR/a.jsonl' APPEND");
        assertThat(read("a.jsonl")).isEqualTo("{\"a\":[1,2]}\n{\"a\":[3]}\n");
    }

    @Test
    void conditionsOnPathsKeepObjectsFromBeingRead() throws IOException {
        write("y=2020/a.csv", "not a number\n");
        write("y=2021/a.csv", "1\n2\n");
        write("y=2021/b.csv", "3\n");
        String from = " FROM file('$DIR/y=*/*.csv', CSV, 'n UInt8') ";
        assertThat(sql("SELECT *, y, _file, _row_number" + from + "WHERE y > 2020 AND _file = 'a.csv' AND n > 1"))
                .isEqualTo("2\t2021\ta.csv\t1\n");
        assertThat(inputs()).containsExactly("y=2021/a.csv");
        assertThat(List.of(receipt.rowsRead(), receipt.rowsFiltered(), receipt.rowsWritten()))
                .containsExactly(2L, 1L, 1L);
        assertThat(sql("SELECT count()" + from + "WHERE y = 1999")).isEqualTo("0\n");
        assertThat(error("SELECT sum(n)" + from + "WHERE y > 2020 OR n = 1"))
                .contains("y=2020/a.csv, line 1, column 1");
    }

    @Test
    void partitionsByAnyExpression() throws IOException {
        sql("INSERT INTO FUNCTION file('$DIR/p{_partition_id}.csv') PARTITION BY n % 2 "
                + "SELECT number AS n FROM numbers(5)");
        assertThat(List.of(read("p0.csv"), read("p1.csv"))).containsExactly("0\n2\n4\n", "1\n3\n");
    }

    @Test
    void aHiveTableReadsWhatItWrites() {
        sql("CREATE TABLE h (c String, n Int8) ENGINE = File(CSV, '$DIR/root') PARTITION BY c");
        assertThat(sql("SELECT count() FROM h")).isEqualTo("0\n");
        sql("INSERT INTO h VALUES ('../a', 1), ('b', 2); INSERT INTO h VALUES ('b', 3)");
        assertThat(sql("SELECT * FROM h ORDER BY n")).isEqualTo("../a\t1\nb\t2\nb\t3\n");
        assertThat(sql("SELECT sum(n) FROM h WHERE c = 'b'")).isEqualTo("5\n");
        assertThat(inputs()).hasSize(2).allMatch(name -> name.startsWith("root/c=b/"));
        assertThat(sql("TRUNCATE h; SELECT count() FROM h")).isEqualTo("0\n");
    }

    @Test
    void aFileTableWithoutAPathKeepsItsOwnRows() {
        assertThat(sql("CREATE TABLE f (n Int8) ENGINE = File(TSV); SELECT * FROM f; INSERT INTO f "
                        + "VALUES (1); INSERT INTO f VALUES (2); SELECT * FROM f"))
                .isEqualTo("1\n2\n");
        sql("DROP TABLE f");
        assertThat(catalog().resolve("data")).isEmptyDirectory();
    }

    @Test
    void aTableCanBeMadeOfAFunctionAndTakesItsInferredColumns() throws IOException {
        write("a.csv", "id,name\n1,x\n");
        sql("CREATE TABLE t AS file('$DIR/a.csv')");
        assertThat(sql("SELECT toTypeName(id), name FROM t; DROP TABLE t")).isEqualTo("Nullable(Int64)\tx\n");
        assertThat(directory.resolve("a.csv")).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        SELECT * FROM s3('s3://b/k', 'hush') | a key would need its secret
        SELECT * FROM s3('s3://b/k', formt = 'CSV') | did you mean 'format'?
        SELECT * FROM file('a.csv', CSV, 'a Int8,, b') | in this string, expected the name of a column
        SELECT * FROM file('a.csv', CSV, 'a Array(Int8)') | declare it as String
        SELECT * FROM mysql('a') | 'mysql' is not supported
        INSERT INTO FUNCTION file('*.csv') SELECT 1 | wildcards cannot be written
        INSERT INTO FUNCTION numbers(1) SELECT 1 | can only be read
        INSERT INTO FUNCTION file('$DIR/{_partition_id}.csv') SELECT 1 | for writing with PARTITION BY
        SELECT * FROM bigquery('p/d/t') | cannot be read
        """)
    void namesWhatIsWrong(String statement, String message) {
        assertThat(error(statement))
                .startsWith("line 1, column")
                .contains(message)
                .doesNotContain("hush");
    }
}
