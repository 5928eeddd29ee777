package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Inputs that depart from their samples.
class WideningTest {
    private static final int ROWS = 150_000;
    private static final String AGAIN = "starting again";

    @TempDir
    Path directory;

    private Path out() {
        return directory.resolve("out.ndjson");
    }

    /// The odd line lies between two of the stretches that are sampled.
    private Path write(String name, String header, String usual, String odd) throws IOException {
        return Files.writeString(directory.resolve(name), header + usual.repeat(ROWS) + odd + usual.repeat(ROWS / 16));
    }

    private List<String> rows() throws IOException {
        return Files.readAllLines(out()).stream()
                .map(row -> row.replace('"', '\''))
                .toList();
    }

    @Test
    void widensManyColumnsInOneMoreAttempt() throws IOException {
        Path in =
                write("in.csv", "a,b,c,d,e\n", "1,2,3,2024-01-31,true\n", "2.5,007,99999999999999999999,soon,maybe\n");

        Cli.Result result = Cli.run("copy", in, out());

        assertThat(result.err()).containsOnlyOnce(AGAIN).contains("line " + (ROWS + 2));
        assertThat(rows())
                .hasSize(ROWS + 1 + ROWS / 16)
                .startsWith("{'a':1,'b':'2','c':'3','d':'2024-01-31','e':'true'}")
                .contains("{'a':2.5,'b':'007','c':'99999999999999999999','d':'soon','e':'maybe'}");
        assertThat(Cli.files(directory)).containsExactly("in.csv", "out.ndjson");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            in.csv    | a,b   | 1,2           | 1,012          | {'a':1,'b':'012'}
            in.csv    | a,b   | 1,1234567890  | 1,-0123456789  | {'a':1,'b':'-0123456789'}
            in.csv    | a,b   | 1,2.5         | 1,9007199254740993 | {'a':1,'b':9007199254740993.0}
            in.csv    | a,b   | 1,"x"         | 1,"x\\"y"      | {'a':1,'b':'x\\'y'}
            in.csv    | a,b,  | 1,2,          | 1,2,3          | {'a':1,'b':2,'c3':3}
            in.tsv    | a\tb  | 1\tx          | 1\tC:\\new     | {'a':1,'b':'C:\\\\new'}
            in.tsv    | a\tb  | 1\tx          | 1\t"x ""y""\"  | {'a':1,'b':'x \\'y\\''}
            in.ndjson | ``    | {"a":1}       | {"a":0.5,"b":true} | {'a':0.5,'b':true}
            in.ndjson | ``    | {"a":1}       | {"a":NaN,"b":true} | {'a':'NaN','b':true}
            """)
    void keepsWhatComesLate(String name, String header, String usual, String odd, String row) throws IOException {
        Cli.Result result = Cli.run("copy", write(name, header + "\n", usual + "\n", odd + "\n"), out());

        assertThat(result.err()).containsOnlyOnce(AGAIN);
        assertThat(rows().get(ROWS)).isEqualTo(row);
    }

    @Test
    void settlesTheOrderOfDayAndMonthByALateDate() throws IOException {
        Cli.succeeds("copy", write("in.csv", "day\n", "01/02/2024\n", "13/02/2024\n"), out());

        assertThat(rows()).startsWith("{'day':'2024-02-01'}");
    }

    @Test
    void skipsDamagedRowsButWidensForSoundOnes() throws IOException {
        Path in = write("in.csv", "a,b\n1,x,y\n\"2,2\"x\n", "1,2\n", "x\n2.5,3\n");

        Cli.succeeds("copy", in, out(), "--max-errors", 3, "--rejects", directory.resolve("bad"));

        assertThat(rows()).hasSize(ROWS + 1 + ROWS / 16).contains("{'a':1,'b':2}", "{'a':2.5,'b':3}");
        assertThat(Files.readAllLines(directory.resolve("bad"))).hasSize(3);
    }

    @Test
    void learnsNoKeyFromAMalformedObject() throws IOException {
        Path in = write("in.ndjson", "{\"a\":1,\"cut\":\n", "{\"a\":2}\n", "{\"late\":3,,}\n");

        assertThat(Cli.run("copy", in, out()).err())
                .contains("use --max-errors")
                .doesNotContain(AGAIN);
        Cli.succeeds("copy", in, out(), "--max-errors", 2, "--rejects", directory.resolve("bad"));

        assertThat(rows()).hasSize(ROWS + ROWS / 16).containsOnly("{'a':2}");
    }

    @ParameterizedTest
    @ValueSource(ints = {ROWS, 10_000})
    void asksAboutAHeaderThatComesAgain(int rowsApart) throws IOException {
        Path in = Files.writeString(
                directory.resolve("in.csv"), ("a,b\n" + "1,x\n".repeat(rowsApart)).repeat(3) + "a,b\n1,x\n1,x\n");

        assertThat(Cli.run("copy", in, out()).err())
                .contains("line " + (rowsApart + 2) + ", column 1: 'a,b' repeats the header");
        Cli.succeeds("copy", in, out(), "--header");
    }

    @Test
    void doesNotStartAgainForADamagedRow() throws IOException {
        Cli.Result result = Cli.run("copy", write("in.csv", "a,b\n", "1,2\n", "3\n"), out());

        assertThat(result.err()).contains("line " + (ROWS + 2)).doesNotContain(AGAIN);
    }

    @Test
    void matchesFilesByName() throws IOException {
        Path parts = Files.createDirectory(directory.resolve("parts"));
        for (int part = 10; part < 40; part++) {
            Files.writeString(parts.resolve(part + ".csv"), "id,unit price\n1,2\n");
        }
        Files.writeString(parts.resolve("11.csv"), "Report\n\nUnit_Price,note,id\n3,x,4\n");
        Files.writeString(parts.resolve("12.csv"), "id\n5\n");

        Cli.succeeds("copy", parts, out());

        assertThat(rows())
                .hasSize(30)
                .startsWith(
                        "{'id':1,'unit price':2,'note':null}",
                        "{'id':4,'unit price':3,'note':'x'}",
                        "{'id':5,'unit price':null,'note':null}");

        Files.writeString(parts.resolve("13.csv"), "6,7\n");
        assertThat(Cli.run("copy", parts, "null:").err()).contains("13.csv, line 1", "does not name the columns");
    }

    @Test
    void widensIntoANewTableAndLeavesTheTypesToOneThatExists() throws IOException {
        Path tables = directory.resolve("tables");
        Path more = Files.writeString(directory.resolve("more.csv"), "b,a\n1.50,7\n");

        Cli.succeeds("copy", write("in.csv", "a,b\n", "1,2\n", "0.5,x\n"), "table:t", "--path", tables);
        Cli.succeeds("copy", more, "table:t", "--mode", "append", "--path", tables);
        Cli.succeeds("copy", "table:t", out(), "--path", tables);

        assertThat(rows()).hasSize(ROWS + 2 + ROWS / 16).contains("{'a':0.5,'b':'x'}", "{'a':7,'b':'1.50'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--threads=1", "--where=id > 0"})
    void leavesTextAndZonesToATableWhereValuesAreSpelledLocally(String option) throws IOException {
        Path tables = directory.resolve("tables");
        Path in = Files.writeString(
                directory.resolve("in.csv"),
                "id;price;day;size;at\n1;1,50;31/01/2024;1.50;31.01.2024 10:00\n2;2,00;01/02/2024;NA;NA\n");
        String columns = "id Int8, price String, day String, size String, at Nullable(DateTime('Asia/Tokyo'))";

        Cli.succeeds("sql", "CREATE TABLE t (" + columns + ") ENGINE = MergeTree ORDER BY id", "--path", tables);
        Cli.succeeds("copy", in, "table:t", "--mode", "append", "--path", tables, option);
        Cli.succeeds("copy", "table:t", out(), "--path", tables);

        assertThat(rows())
                .containsExactly(
                        "{'id':1,'price':'1,50','day':'31/01/2024','size':'1.50','at':'2024-01-31 10:00:00'}",
                        "{'id':2,'price':'2,00','day':'01/02/2024','size':'NA','at':null}");
    }

    @Test
    void givesAColumnWithNoNullsTheEmptyStringOnlyForAnEmptyField() throws IOException {
        Path tables = directory.resolve("tables");
        Path parts = Files.createDirectory(directory.resolve("parts"));
        Files.writeString(parts.resolve("1.csv"), "id,note\n1,\n");

        Cli.succeeds("sql", "CREATE TABLE t (id Int8, note String) ENGINE = MergeTree ORDER BY id", "--path", tables);
        Cli.succeeds("copy", parts, "table:t", "--mode", "append", "--path", tables);
        Files.writeString(parts.resolve("2.csv"), "id\n2\n");
        Cli.Result lacking = Cli.run("copy", parts, "table:t", "--mode", "append", "--path", tables);
        Cli.succeeds("copy", "table:t", out(), "--path", tables);

        assertThat(lacking.err()).containsPattern("2.csv, line 1.*'note'");
        assertThat(rows()).containsExactly("{'id':1,'note':''}");
    }

    @Test
    void asksBeforeATableTakesOneOfTwoReadings() throws IOException {
        Path tables = directory.resolve("tables");
        Path in = Files.writeString(directory.resolve("in.csv"), "id;n\n1;1.234\n");

        Cli.succeeds("sql", "CREATE TABLE t (id Int8, n Float64) ENGINE = MergeTree ORDER BY id", "--path", tables);
        Cli.Result unsaid = Cli.run("copy", in, "table:t", "--mode", "append", "--path", tables);
        Cli.succeeds("copy", in, "table:t", "--mode", "append", "--path", tables, "--decimal-mark", ",");

        assertThat(unsaid.err()).contains("'n'", "--decimal-mark");
        assertThat(Cli.csv(directory, "table:t", "--path", tables)).containsExactly("id,n", "1,1234");
    }

    @Test
    void failsClearlyWhereAJobCannotStartAgain() throws IOException, InterruptedException {
        Path in = write("in.csv", "a,b\n", "1000,2000\n", "1,2.5\n");

        Cli.Result piped =
                Cli.finish(Cli.start(Map.of(), "copy", "-", out(), "--infer-from-all"), Files.readAllBytes(in));
        Cli.Result printed = Cli.finish(Cli.start(Map.of(), "copy", in, "-"), new byte[0]);

        assertThat(List.of(piped, printed)).allSatisfy(result -> {
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains("line " + (ROWS + 2) + ", column 2 (b): '2.5'", "--infer-from-all");
        });
        assertThat(out()).doesNotExist();
        assertThat(Cli.run("copy", in, out(), "--infer-from-all").err())
                .contains("b Float64")
                .doesNotContain(AGAIN);
    }
}
