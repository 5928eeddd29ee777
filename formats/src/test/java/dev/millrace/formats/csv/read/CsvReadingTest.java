package dev.millrace.formats.csv.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.scan.Kernels;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvReadingTest {
    private static final String PAIR = "id UInt8, name Nullable(String)";

    @TempDir
    Path directory;

    private List<List<String>> read(String format, ReadOptions options, String text) {
        try {
            Path file = Files.writeString(directory.resolve("in"), text, ISO_8859_1);
            var input = StatedCsv.of(format, options);
            if (text.length() < 10_000) {
                assertThat(new Reading(5, 3, Kernels.WORDS).outcome(input, file))
                        .isEqualTo(Reading.PLAIN.outcome(input, file));
            }
            return Reading.DEFAULT.rows(input, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<List<String>> read(String schema, String text) {
        return read("csv", ReadOptions.of(Schema.parse(schema)), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,a\n2,b\n", "1,a\r\n2,b", "1,a\r2,b\r", "id,name\n1,a\n2,b\n",
                        "\u00EF\u00BB\u00BF\"id\",name\n1,a\n2,b\n",
                " Name ,ID\na,1\nb,2\n", "\n1,a\n\n\r\n2,b\n\n", "1,a,\n2,b,\n", "id,name,,\n1,a,,\n2,b,,\n",
                        ",id,name\n,1,a\n,2,b\n",
                "\"1\",\"a\" \n +002 ,b\n"
            })
    void readsFilesAsPeopleSaveThem(String text) {
        assertThat(read(PAIR, text)).containsExactly(List.of("1", "a"), List.of("2", "b"));
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("1,a\n300,b\n", "line 2, column 1 (id): '300' is out of range for UInt8 (0 to 255)"),
                Arguments.of("1,\"a\nb\"\n,b\n", "line 3, column 1 (id): '' is empty or null"),
                Arguments.of(
                        "1,a\n2,\"b\n3,c\n", "line 2, column 2 (name): the quote that opens '\"b\\n3,c\\n' is never"),
                Arguments.of("1,\"a\n2,\"b\"\n", "line 1, column 2 (name): the quote that opens"),
                Arguments.of("1,\"a\\\"b\"\n", "set --escape"),
                Arguments.of("1,a\n2\n", "line 2, column 2 (name): '2' has 1 field, not 2"),
                Arguments.of("1,a\n2,b,\n", "line 2, column 3: '2,b,' has 3 fields, not 2"),
                Arguments.of("1,a,\n2,b,c\n", "line 2, column 3: 'c' stands in a field that belongs to no column"),
                Arguments.of("1;a\n", "separated by ';', say so with --delimiter"),
                Arguments.of("\"1\";\"a\"\n", "separated by ';', say so with --delimiter"),
                Arguments.of("Report,\n\nid,name\n1,a\n", "--skip-lines 2"),
                Arguments.of("key,label\n1,a\n", "if this line is a header, use --header"),
                Arguments.of("id,name,age\n1,a,3\n", "the header has 'age'"),
                Arguments.of("NULL,a\n", "say so with --null"),
                Arguments.of("1,caf\u00E9\n", "is not valid UTF-8; if the file is not in UTF-8, name its encoding"),
                Arguments.of("1,a\nx,\u00FF\n3\n", "line 2, column 1"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesThePlaceAndTheCauseOfAFault(String text, String message) {
        assertThatThrownBy(() -> read(PAIR, text))
                .isInstanceOf(BadRecordException.class)
                .hasMessageContaining(message);
    }

    @Test
    void keepsNullApartFromTheEmptyString() {
        assertThat(read("a Nullable(String), b String, c Nullable(Int8)", ",,\n\"\",\"\",\"\"\n\\N,\"\\N\",\\N\n"))
                .containsExactly(
                        Arrays.asList(null, "", null), Arrays.asList("", "", null), Arrays.asList(null, "\\N", null));
        assertThatThrownBy(() -> read("a String", "\\N\n")).hasMessageContaining("Nullable(String)");
    }

    @Test
    void matchesNamesLooselyButAsksAboutASingleOne() {
        assertThat(read("FirstName String, LastName String", "first_name,Last Name\nx,y\n"))
                .containsExactly(List.of("x", "y"));
        assertThatThrownBy(() -> read("name String", "Name\nx\n")).hasMessageContaining("may be a header or a value");
    }

    @Test
    void keepsTheNullsOfASingleColumn() {
        assertThat(read("a Nullable(Int8)", "a\n1\n\n2\n"))
                .containsExactly(List.of("1"), Collections.singletonList(null), List.of("2"));
    }

    @Test
    void decodesTheEscapesOfTsv() {
        var options = ReadOptions.of(Schema.parse("a Nullable(String), b Nullable(String)"));
        assertThat(read("tsv", options, "\\N\t\\\\N\na\\tb\\x41\\q\t\n\"\ta\\Nb\r\n"))
                .containsExactly(Arrays.asList(null, "\\N"), List.of("a\tbA\\q", ""), List.of("\"", "a\\Nb"));
    }

    @Test
    void checksTheNamesAndTypesThatAFormatPromises() {
        var options = ReadOptions.of(Schema.parse(PAIR));
        assertThat(read("CSVWithNamesAndTypes", options, "name,id\nNullable(String),UInt8\na,1\n"))
                .containsExactly(List.of("1", "a"));
        assertThatThrownBy(() -> read("CSVWithNames", options, "1,a\n")).hasMessageContaining("lacks the column 'id'");
        assertThatThrownBy(() -> read("CSVWithNamesAndTypes", options, "id,name\nInt64,String\n"))
                .hasMessageContaining("line 2, column 1: the file has the type 'Int64'");
    }

    @Test
    void readsARecordOfManySlicesAndRefusesOneOverTheLimit() {
        String value = "line\n".repeat(1 << 20);
        assertThat(read(PAIR, "1,a\n2,\"" + value + "\"\n3,c\n").get(1).get(1)).isEqualTo(value);
        assertThatThrownBy(() -> read(PAIR, "1,a\n2,\"" + value.repeat(7) + "\"\n3,c\n"))
                .hasMessageContaining("line 2, column 2 (name): the record outgrows the limit of 32 MiB");
    }

    @Test
    void isNotMisledByQuotedTextThatLooksLikeRecords() {
        String value = "7,bolt\n8,nut\n9,pin\n".repeat(50);
        List<List<String>> rows = read(PAIR, ("1,\"" + value + "\"\n2,6\" file\n").repeat(5000));
        assertThat(rows).hasSize(10_000).containsOnly(List.of("1", value), List.of("2", "6\" file"));
    }
}
