package dev.millrace.cli;

import static dev.millrace.testkit.ClickHouse.literal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFilesTest {
    private static final String SCHEMA = "b Bool, i Int8, l Int64, f Float32, d Nullable(Float64), s Nullable(String), "
            + "m Decimal(9, 2), w Decimal(38, 1), day Date32, t DateTime64(6, 'UTC'), id UUID";
    private static final String ROWS = """
            true,-128,-9223372036854775808,1.5,\\N,"é",-0.01,-9999999999999999999999999999999999999.9,"1900-01-01",\
            "1969-12-31 23:59:59.999999","61f0c404-5cb3-11e7-907b-a6006ad3dba0"
            false,127,9223372036854775807,-0,1e300,\\N,9999999.99,0.1,"2299-12-31",\
            "2024-02-29 00:00:00.000001","00000000-0000-0000-0000-000000000000"
            """;

    @TempDir
    Path directory;

    private String asCsv(Path file, Object... options) throws IOException {
        Path out = directory.resolve("out.csv");
        Stream<Object> command = Stream.of("copy", file, out, "--to", "CSV", "--mode", "replace");
        Cli.succeeds(Stream.concat(command, Stream.of(options)).toArray());
        return Files.readString(out);
    }

    private Path written(int repeats) throws IOException {
        Path in = Files.writeString(directory.resolve("in.csv"), ROWS.repeat(repeats));
        Cli.succeeds("copy", in, directory.resolve("a.avro"), "--schema", SCHEMA);
        return directory.resolve("a.avro");
    }

    @Test
    void clickHouseReadsWhatIsWritten() throws IOException {
        Path file = written(3000);
        assertThat(ClickHouse.query("SELECT * FROM file(" + literal(file) + ")", "CSV"))
                .isEqualTo(ROWS.repeat(3000));
        assertThat(asCsv(file)).isEqualTo(ROWS.repeat(3000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstd"})
    void readsWhatClickHouseWrote(String codec) throws IOException {
        Path in = Files.writeString(directory.resolve("in.csv"), ROWS);
        Path file = directory.resolve("a.avro");
        ClickHouse.query(
                "INSERT INTO FUNCTION file(" + literal(file) + ") SELECT * FROM file(" + literal(in) + ", CSV, "
                        + literal(SCHEMA) + ") SETTINGS output_format_avro_codec = " + literal(codec),
                "CSV");
        assertThat(asCsv(file, "--schema", SCHEMA)).isEqualTo(ROWS);
    }

    @Test
    void sqlReadsOnlyTheColumnsThatItNeeds() throws IOException {
        String in = "file(" + literal(directory.resolve("in.avro")) + ")";
        String out = "file(" + literal(directory.resolve("out.avro")) + ")";
        ClickHouse.query(
                "INSERT INTO FUNCTION " + in + " SELECT [number, 1] AS a, map('k', (1, 'x')) AS m, "
                        + "toInt64(number) AS n, 'x' AS s FROM numbers(1000)",
                "CSV");
        Cli.succeeds("sql", "INSERT INTO FUNCTION " + out + " SELECT sum(n) AS total, max(s) AS s FROM " + in);
        assertThat(ClickHouse.query("SELECT * FROM " + out, "CSV")).isEqualTo("499500,\"x\"\n");
        assertThat(Cli.csv(directory, directory.resolve("in.avro")).get(8))
                .isEqualTo("\"[7,1]\",\"{\"\"k\"\":{\"\"1\"\":1,\"\"2\"\":\"\"x\"\"}}\",7,x");
        assertThat(Cli.run("sql", "INSERT INTO FUNCTION " + out.replace("out.avro", "b.avro") + " SELECT [1] AS a")
                        .err())
                .contains("cannot write column 'a' to Avro");
    }

    @Test
    void whatDoesNotFitIsRefused() throws IOException {
        Path file = written(1);
        assertThat(Cli.run("copy", file, "null:", "--schema", "l Int32").err())
                .contains("a.avro", "column 'l' to Int32");
        assertThat(Cli.run("copy", file, "null:", "--schema", "s String").err()).contains("column 's' has a null");
        assertThat(Cli.run("copy", file, "null:", "--schema", "zz String").err())
                .contains("has no column 'zz'");
        byte[] before = Files.readAllBytes(file);
        assertThat(Cli.run("copy", directory.resolve("in.csv"), file, "--schema", SCHEMA, "--mode", "append")
                        .err())
                .contains("cannot append");
        assertThat(file).hasBinaryContent(before);
    }
}
