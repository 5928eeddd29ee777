package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What the formats that store types have in common.
class TypedFilesTest {
    private static final String SCHEMA = "n UInt8, total Decimal(9, 2), day Date";

    private final Path directory;
    private final Path source;

    TypedFilesTest(@TempDir Path directory) throws IOException {
        this.directory = directory;
        this.source =
                Files.writeString(directory.resolve("in.csv"), "n,total,day\n200,1.25,2024-02-29\n7,3.00,2024-03-01\n");
    }

    private Path written(String format) {
        Path file = directory.resolve("typed");
        Cli.succeeds("copy", source, file, "--to", format, "--schema", SCHEMA);
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "native", "RowBinaryWithNamesAndTypes"})
    void refusesACharset(String format) {
        var run = Cli.run(
                "copy", written(format), "null:", "--from", format, "--schema", SCHEMA, "--charset", "ISO-8859-1");
        assertThat(run.err()).contains("is not in a text format, so --charset does not apply");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "native"})
    void showsTheValueThatDoesNotFit(String format) {
        var run = Cli.run(
                "copy", written(format), "null:", "--from", format, "--schema", "n UInt8, total Int64, day Date");
        assertThat(run.err()).contains("cannot convert column 'total' to Int64: '1.25'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "native"})
    void aSchemaPicksColumnsByName(String format) throws IOException {
        assertThat(Cli.csv(directory, written(format), "--from", format, "--schema", "day Date, n Int64"))
                .containsExactly("day,n", "2024-02-29,200", "2024-03-01,7");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro", "native", "native.zst"})
    void aFileWithoutRowsKeepsItsColumns(String format) throws IOException {
        Path file = directory.resolve("none." + format);
        Cli.succeeds("copy", Files.writeString(source, "n,total,day\n"), file, "--schema", SCHEMA);
        assertThat(Cli.csv(directory, file)).containsExactly("n,total,day");
        assertThat(ClickHouse.query("SELECT * FROM file(" + ClickHouse.literal(file) + ")", "CSVWithNames"))
                .isEqualTo("\"n\",\"total\",\"day\"\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro"})
    void aFileWithoutBytesIsDamagedUnlessItIsAMarker(String format) throws IOException {
        Path lake = Files.createDirectory(directory.resolve("lake"));
        Files.move(written(format), lake.resolve("a." + format));
        Files.createFile(lake.resolve("_SUCCESS"));
        Files.createFile(lake.resolve("ready.flag"));
        assertThat(Cli.csv(directory, lake)).hasSize(3);
        Path empty = Files.createFile(lake.resolve("b." + format));
        assertThat(List.of(
                        Cli.run("copy", lake, "null:"),
                        Cli.run("copy", empty, "null:", "--schema", SCHEMA),
                        Cli.run("sql", "SELECT count() FROM file('" + lake + "/*." + format + "')")))
                .allSatisfy(run -> assertThat(run.err()).contains(empty + " has no bytes"));
    }

    @Test
    void aSchemaLeavesOutNativeColumnsOfOtherTypes() throws IOException {
        Path file = directory.resolve("a.native");
        ClickHouse.query("INSERT INTO FUNCTION file(" + ClickHouse.literal(file) + ") " + """
                SELECT range(number % 3) AS a, toIPv4(1) AS b, toNullable(toInt128(1)) AS c, toDecimal256(1, 2) AS d,
                  map(toLowCardinality('k'), [toLowCardinality(toNullable('v'))]) AS e, [NULL] AS f,
                  CAST(('a,(', [(1, 'x')]), 'Tuple(`x, y` Enum8(''a,('' = 1), z Array(Tuple(Int8, String)))') AS g,
                  CAST([], 'Array(LowCardinality(String))') AS h, toLowCardinality(toIPv6('::1')) AS i, number AS n
                FROM numbers(5) SETTINGS max_block_size = 2, min_insert_block_size_rows = 1""", "CSV");
        assertThat(Cli.csv(directory, file, "--schema", "n UInt8")).containsExactly("n", "0", "1", "2", "3", "4");
        assertThat(Cli.run("copy", file, "null:").err())
                .contains(file + ": the type 'Array(UInt8)' of column 'a' is not supported; declare only the other");
    }

    @Test
    void anEmptyNativeFileHasNoRowsAsClickHouseWritesIt() throws IOException {
        Path file = directory.resolve("none.native");
        ClickHouse.query("INSERT INTO FUNCTION file(" + ClickHouse.literal(file) + ") SELECT 1 AS n WHERE 0", "CSV");
        assertThat(file).isEmptyFile();
        assertThat(Cli.csv(directory, file, "--schema", "n UInt8")).containsExactly("n");
    }
}
