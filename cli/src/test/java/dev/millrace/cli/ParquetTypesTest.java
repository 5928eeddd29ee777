package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.ClickHouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/// Other programs read back each type that is written as Parquet, and can trust its statistics.
class ParquetTypesTest {
    private static final String NULL = "NULL";
    private static final String NINES = "9".repeat(38);

    /// @param values the least first and the greatest last, as the source and both readers can parse them
    record Case(String type, String duckType, String clickHouseType, List<String> values) {
        Case(String type, String duckType, String clickHouseType, String values) {
            this(type, duckType, clickHouseType, List.of(values.split(";", -1)));
        }
    }

    static final List<Case> CASES = List.of(
            new Case("Bool", "BOOLEAN", "Bool", "false;true;false;true"),
            new Case("Int8", "TINYINT", "Int8", "-128;0;127"),
            new Case("Int16", "SMALLINT", "Int16", "-32768;-1;32767"),
            new Case("Int32", "INTEGER", "Int32", "-2147483648;0;2147483647"),
            new Case("Int64", "BIGINT", "Int64", "-9223372036854775808;0;9223372036854775807"),
            new Case("UInt8", "UTINYINT", "UInt8", "0;128;255"),
            new Case("UInt16", "USMALLINT", "UInt16", "0;32768;65535"),
            new Case("UInt32", "UINTEGER", "UInt32", "0;2147483647;2147483648;4294967295"),
            new Case("UInt64", "UBIGINT", "UInt64", "1;9223372036854775807;9223372036854775808;18446744073709551615"),
            new Case("Float32", "FLOAT", "Float32", "-3.4028235e38;-0.0;0.0;1e-45;0.1;3.4028235e38"),
            new Case("Float64", "DOUBLE", "Float64", "-1.7976931348623157e308;-0.0;0.0;5e-324;0.1;1e308"),
            new Case("Decimal(9, 2)", "DECIMAL(9,2)", "Decimal(9, 2)", "-9999999.99;0.01;9999999.99"),
            new Case("Decimal(10, 0)", "DECIMAL(10,0)", "Decimal(10, 0)", "-9999999999;0;9999999999"),
            new Case("Decimal(18, 18)", "DECIMAL(18,18)", "Decimal(18, 18)", "-0.999999999999999999;0;0.5"),
            new Case("Decimal(19, 4)", "DECIMAL(19,4)", "Decimal(19, 4)", "-999999999999999.9999;-0.0001;0;1"),
            new Case("Decimal(38, 0)", "DECIMAL(38,0)", "Decimal(38, 0)", "-" + NINES + ";-1;0;" + NINES),
            new Case("String", "VARCHAR", "String", ";a \"b\",\nc;seventeen letters;seventeen letterz;é;😀"),
            new Case("FixedString(4)", "VARCHAR", "String", "a;abcd;é"),
            new Case("Enum('low' = 2, 'top' = 1)", "VARCHAR", "String", "low;top"),
            new Case("Date", "DATE", "Date32", "1900-01-01;1969-12-31;1970-01-01;2299-12-31"),
            instant("DateTime", 3, "1900-01-01 00:00:00;1969-12-31 23:59:59;2299-12-31 23:59:59"),
            instant("DateTime64(2)", 3, "1969-12-31 23:59:59.99;2020-02-29 01:02:03.45"),
            instant("DateTime64(6)", 6, "1900-01-01 00:00:00.000001;2299-12-31 23:59:59.999999"),
            instant("DateTime64(9)", 9, "1900-01-01 00:00:00.000001000;2262-04-11 23:47:16.854775806"),
            new Case(
                    "UUID",
                    "UUID",
                    "UUID",
                    "00000000-0000-0000-0000-000000000001;7fffffff-0102-0304-8506-0708090a0b0c;"
                            + "ffffffff-ffff-ffff-ffff-ffffffffffff"));

    private final Path directory;

    ParquetTypesTest(@TempDir Path directory) {
        this.directory = directory;
    }

    private static Case instant(String type, int digits, String values) {
        return new Case(
                type,
                digits == 9 ? "TIMESTAMPTZ_NS" : "TIMESTAMP WITH TIME ZONE",
                "DateTime64(" + digits + ", 'UTC')",
                values);
    }

    /// Once, the values are stored plain; many times over, through a dictionary.
    private static List<List<String>> rowSets(List<String> values) {
        List<String> withNull = new ArrayList<>(values);
        withNull.add(1, NULL);
        List<String> repeated =
                Collections.nCopies(9, withNull).stream().flatMap(List::stream).toList();
        return List.of(values, withNull, repeated, List.of(NULL, NULL));
    }

    private Path write(String type, List<String> values) throws IOException {
        Path source = Files.writeString(
                directory.resolve("in.csv"),
                values.stream()
                        .map(value -> value.equals(NULL) ? "0,\n" : "0,\"" + value.replace("\"", "\"\"") + "\"\n")
                        .collect(Collectors.joining()));
        Path file = Files.createTempDirectory(directory, "").resolve("out.parquet");
        String declared = values.contains(NULL) ? "Nullable(" + type + ")" : type;
        Cli.succeeds("copy", source, file, "--schema", "zero UInt8, v " + declared);
        return file;
    }

    private static String inDuck(String value, String type) {
        return "(" + (value.equals(NULL) ? NULL : "'" + value + "'") + "::" + type + ")";
    }

    @ParameterizedTest
    @FieldSource("CASES")
    void duckDbReadsValuesAndBounds(Case type) throws IOException {
        for (List<String> rows : rowSets(type.values)) {
            Path file = write(type.type, rows);
            String expected =
                    rows.stream().map(value -> inDuck(value, type.duckType)).collect(Collectors.joining(","));
            assertThat(DuckJudge.rows("SELECT typeof(v), v::VARCHAR FROM '" + file + "'"))
                    .isEqualTo(DuckJudge.rows(
                            "SELECT '" + type.duckType + "', v::VARCHAR FROM (VALUES " + expected + ") t(v)"));
            boolean allNull = rows.getFirst().equals(NULL);
            assertThat(DuckJudge.row(
                            "SELECT stats_null_count, stats_min_value::%1$s::VARCHAR, ".formatted(type.duckType)
                                    + "stats_max_value::%1$s::VARCHAR ".formatted(type.duckType)
                                    + metadata(file)))
                    .isEqualTo(DuckJudge.row("SELECT %d, %s::VARCHAR, %s::VARCHAR"
                            .formatted(
                                    Collections.frequency(rows, NULL),
                                    inDuck(allNull ? NULL : type.values.getFirst(), type.duckType),
                                    inDuck(allNull ? NULL : type.values.getLast(), type.duckType))));
        }
    }

    private static String metadata(Path file) {
        return "FROM parquet_metadata('" + file + "') WHERE path_in_schema = 'v'";
    }

    @ParameterizedTest
    @FieldSource("CASES")
    void clickHouseReadsValues(Case type) throws IOException {
        for (List<String> rows : rowSets(type.values)) {
            String texts = rows.stream()
                    .map(value -> value.equals(NULL) ? NULL : ClickHouse.literal(value))
                    .collect(Collectors.joining(","));
            String cast = "CAST(arrayJoin([" + texts + "]) AS Nullable(" + type.clickHouseType + "))";
            String query = "SELECT toTypeName(assumeNotNull(v)), v FROM %s SETTINGS precise_float_parsing = 1";
            assertThat(ClickHouse.query(query.formatted(inClickHouse(write(type.type, rows))), "TSV"))
                    .isEqualTo(ClickHouse.query(query.formatted("(SELECT " + cast + " AS v)"), "TSV"));
        }
    }

    private static String inClickHouse(Path file) {
        return "file(" + ClickHouse.literal(file) + ", Parquet)";
    }

    /// The readers have no common type for these, so each is asked for what is stored.
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Time | 23:59:59 | epoch_us(v) | 86399000000 | toInt64(v) | 86399
            Time64(6) | 23:59:59.999999 | epoch_us(v) | 86399999999 | toDecimal64(v, 6) | 86399.999999
            Time64(9) | 23:59:59.999999999 | v::VARCHAR | 23:59:59.999999999 | toDecimal64(v, 9) | 86399.999999999
            Date | 9999-12-31 | v::VARCHAR | 9999-12-31 | toInt32(v) | 2932896
            Date | 0001-01-01 | v::VARCHAR | 0001-01-01 | toInt32(v) | -719162
            DateTime64(6) | 9999-12-31 23:59:59.999999 | epoch_us(v) | 253402300799999999 | toInt64(v) | 253402300799
            Float64 | nan | v::VARCHAR | nan | v | nan
            Float64 | inf | v::VARCHAR | inf | v | inf
            Float32 | -inf | v::VARCHAR | -inf | v | -inf
            Binary | abc | typeof(v) | BLOB | v | abc
            JSON | {"a": [1]} | typeof(v) | JSON | toString(v) | {"a":[1]}
            """)
    void otherValuesAreStoredExactly(
            String type, String value, String duck, String inDuck, String clickHouse, String inClickHouse)
            throws IOException {
        Path file = write(type, List.of(value, NULL));
        assertThat(DuckJudge.rows("SELECT " + duck + " FROM '" + file + "' WHERE v IS NOT NULL"))
                .containsExactly(inDuck);
        String stored = type.equals("Date") ? "file('" + file + "', Parquet, 'v Nullable(Int32)')" : inClickHouse(file);
        assertThat(ClickHouse.query("SELECT " + clickHouse + " FROM " + stored, "TSVRaw"))
                .isEqualTo(inClickHouse + "\n\\N\n");
    }

    @Test
    void aNanLeavesTheBoundsOutAndZeroStandsForBothZeros() throws IOException {
        String bounds = "SELECT stats_min_value, stats_max_value ";
        for (String type : List.of("Float32", "Float64")) {
            Path withNan = write(type, List.of("1", "nan", "2"));
            assertThat(DuckJudge.row(bounds + metadata(withNan))).isEqualTo("null|null");
            assertThat(DuckJudge.rows("SELECT v::VARCHAR FROM '" + withNan + "' WHERE v > 5"))
                    .containsExactly("nan");
            assertThat(DuckJudge.row(bounds + metadata(write(type, List.of("0.0")))))
                    .isEqualTo("-0.0|0.0");
            assertThat(DuckJudge.row(bounds + metadata(write(type, List.of("-0.0")))))
                    .isEqualTo("-0.0|0.0");
        }
    }

    @Test
    void theBoundsOfLongStringsAreShortValidAndEncloseThem() throws IOException {
        String highest = Character.toString(Character.MAX_CODE_POINT);
        for (String text : Stream.of("a", "é", "表", "😀", "\u007f", "ÿ", highest)
                .flatMap(unit -> Stream.of("x" + unit.repeat(70), "xy" + unit.repeat(70), "x".repeat(64) + unit))
                .toList()) {
            Path file = write("String", List.of(text));
            String[] bounds = DuckJudge.row(
                            "SELECT stats_min_value, stats_max_value, min_is_exact OR max_is_exact " + metadata(file))
                    .split("\\|");
            assertThat(text).startsWith(bounds[0]);
            assertThat(hex(bounds[1])).isGreaterThan(hex(text)).hasSizeLessThanOrEqualTo(128);
            assertThat(bounds[1]).doesNotContain("\\x", "\uFFFD");
            assertThat(bounds[2]).isEqualTo("false");
        }
        assertThat(DuckJudge.row("SELECT stats_max_value " + metadata(write("String", List.of(highest.repeat(20))))))
                .isEqualTo("null");
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }
}
