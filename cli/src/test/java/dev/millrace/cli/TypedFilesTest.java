package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    void warnsOfAColumnThatOnlyDirectoriesHold(String format) {
        Path lake = directory.resolve("lake");
        Cli.succeeds("copy", source, lake, "--to", format, "--schema", SCHEMA, "--partition-by", "day");
        assertThat(Cli.run("copy", lake, "null:").err())
                .contains("The column 'day' is only in the names of directories");
        assertThat(Cli.run("copy", lake.resolve("day=2024-02-29"), "null:").err())
                .contains("1 row")
                .doesNotContain("directories");
    }
}
