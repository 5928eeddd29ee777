package dev.millrace.sql.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatWritingTest {
    private static final String SCALARS =
            "i Int64, `u\"/` Nullable(UInt64), s Nullable(String), f Float64, d Decimal(9, 3), b Bool, "
                    + "day Date, t DateTime64(3, 'UTC'), e Enum8('a\\'' = 1), id UUID";
    private static final String ROWS = """
            -1\t\\N\ta"b\\'c\\\\/\\t\\n\\x01é\u2028\tnan\t1.5\ttrue\t2024-02-29\t2024-02-29 10:00:00.100\t1\t\
            61f0c404-5cb3-11e7-907b-a6006ad3dba0
            9007199254740993\t18446744073709551615\t\\N\t-inf\t-2\tfalse\t1970-01-01\t1970-01-01 00:00:00\t1\t\
            00000000-0000-0000-0000-000000000000
            0\t0\t\t1e21\t0\tfalse\t2149-06-06\t2100-01-01 00:00:00\t1\t00000000-0000-0000-0000-000000000001
            """;
    private static final List<String> COMPOSITES =
            List.of("Array(String)", "Tuple(UInt8, Nullable(String), Tuple(Date, Array(String)))");
    private static final String COMPOSITE_QUERY =
            ("SELECT CAST(['a\"\\'/\\\\', '\\t'], '%s') c0, CAST((number, if(number = 1, NULL, 'x\\',(\"\\n'), "
                            + "('2024-01-02', ['y,'])), '%s') c1 FROM numbers(2)")
                    .formatted(COMPOSITES.toArray());

    @TempDir
    Path directory;

    static Stream<String> textFormats() {
        return SqlFormats.names().stream()
                .filter(name -> !name.matches("Pretty.*|Vertical|Null|Parquet|Avro|Native|RowBinary.*"));
    }

    @ParameterizedTest
    @MethodSource("textFormats")
    void writesClickHousesBytes(String format) throws IOException {
        for (String settings : List.of(
                "",
                "format_csv_delimiter=; format_csv_null_representation=NULL format_tsv_null_representation=nil "
                        + "output_format_csv_crlf_end_of_line=1 output_format_tsv_crlf_end_of_line=true "
                        + "output_format_decimal_trailing_zeros=1 "
                        + "output_format_json_quote_64bit_integers=1 output_format_json_quote_decimals=1 "
                        + "output_format_json_escape_forward_slashes=0")) {
            var run = new Conversions(directory, settings);
            String rows = settings.isEmpty() ? ROWS : ROWS.replace("\\N", "nil");
            assertThat(run.ours(rows, "TSV", Schema.parse(SCALARS), format))
                    .isEqualTo(run.theirs(rows, "TSV", SCALARS, format));
        }
    }

    @ParameterizedTest
    @MethodSource("textFormats")
    void carriesArraysAndTuples(String format) throws IOException {
        boolean json = SqlFormats.wantsJsonArrays(format);
        var schema = new Schema(IntStream.range(0, COMPOSITES.size())
                .mapToObj(i -> new Field(
                        "c" + i,
                        json ? DataType.JSON : DataType.STRING,
                        false,
                        new Field.Declared(COMPOSITES.get(i), true)))
                .toList());
        var run = new Conversions(directory, "");
        String from = json ? "JSONEachRow" : "TSVWithNamesAndTypes";
        assertThat(run.ours(run.query(COMPOSITE_QUERY, from), from, schema, format))
                .isEqualTo(run.query(COMPOSITE_QUERY, format));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Pretty", "PrettyCompact", "PrettyCompactNoEscapesMonoBlock", "Vertical"})
    void drawsAsClickHouseDoes(String format) throws IOException {
        String structure = "number Int32, s Nullable(String), `名前` Bool, d Date, x Decimal(5, 2)";
        String rows = "1\t\\N\t1\t2024-01-01\t1.5\n".repeat(format.equals("Vertical") ? 2 : 9)
                + "-123456\t漢字\t0\t2024-01-01\t100\n2\ta\\nlonger line\t0\t2024-01-01\t0\n";
        for (String settings : List.of("", "output_format_pretty_row_numbers=0")) {
            var run = new Conversions(directory, settings);
            assertThat(run.ours(rows, "TSV", Schema.parse(structure), format))
                    .isEqualTo(run.theirs(rows, "TSV", structure, format));
        }
    }

    @Test
    void saysWhereTheRowLimitCuts() throws IOException {
        var run = new Conversions(directory, "output_format_pretty_max_rows=2");
        assertThat(run.ours("\033[31m\n".repeat(500), "TSV", Schema.parse("`\033` String"), "PrettyCompact"))
                .isEqualTo("""
                   ┌─\\u001B─────┐
                1. │ \\u001B[31m │
                2. │ \\u001B[31m │
                   └────────────┘
                Showed the first 2 of 500 rows; output_format_pretty_max_rows sets the limit.
                """);
        assertThat(run.ours("", "TSV", Schema.parse("s String"), "Pretty")).isEmpty();
    }

    @Test
    void startsAnotherTableOnlyWhereABlockIsWider() throws IOException {
        var run = new Conversions(directory, "output_format_pretty_max_rows=18446744073709551615");
        List<String> lines = run.ours("1\n".repeat(20_000) + "123\n", "TSV", Schema.parse("n UInt8"), "PrettyCompact")
                .lines()
                .toList();
        assertThat(lines)
                .hasSize(20_005)
                .startsWith("       ┌─n─┐", "    1. │ 1 │")
                .endsWith("20000. │ 1 │", "       └───┘", "       ┌───n─┐", "20001. │ 123 │", "       └─────┘");
    }
}
