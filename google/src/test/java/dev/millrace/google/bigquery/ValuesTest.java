package dev.millrace.google.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.google.bigquery.rows.Conversion;
import dev.millrace.google.bigquery.rows.SourceFormat;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.Transfer;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/// Each value arrives as it was, or the load fails before anything changes, in every staging format.
@ParameterizedClass
@CsvSource({"AVRO,", "AVRO,NONE", "NEWLINE_DELIMITED_JSON,", "NEWLINE_DELIMITED_JSON,GZIP", "CSV,", "CSV,GZIP"})
class ValuesTest extends LoadTest {
    ValuesTest(SourceFormat format, Transfer.Compression compression) {
        this.format = format;
        this.compression = compression;
    }

    /// Loads the cells as the column `v`, and returns each as the table has it, or `NULL`.
    private List<String> loaded(String type, String... cells) {
        load("n Int32, v " + type, numbered(cells));
        assertThat(jobs("load").getLast().configuration().get("sourceFormat").asText())
                .isEqualTo(format.name());
        return rows().stream()
                .sorted()
                .map(row ->
                        row.contains("\"v\":") ? row.substring("{\"n\":0,\"v\":".length(), row.length() - 1) : "NULL")
                .toList();
    }

    private String refused(String type, String cell) {
        return failure("n Int32, v " + type, numbered(cell));
    }

    private static String numbered(String... cells) {
        return IntStream.range(0, cells.length)
                .mapToObj(n -> n + "," + cells[n] + "\n")
                .collect(Collectors.joining());
    }

    private void givenColumn(String type) {
        mode = Destination.Mode.APPEND;
        givenTable(withFields("n INTEGER", "v " + type));
    }

    @Test
    void strings() {
        assertThat(loaded(
                        "Nullable(String)",
                        "a\0b",
                        "\"one\ntwo\r\nthree\"",
                        "\\N",
                        "\"\"",
                        "\" é😀 \"",
                        "\"\\N\"",
                        "\"say \"\"hi\"\"\""))
                .containsExactly(
                        "\"a\\u0000b\"",
                        "\"one\\ntwo\\r\\nthree\"",
                        "NULL",
                        "\"\"",
                        "\" é😀 \"",
                        "\"\\\\N\"",
                        "\"say \\\"hi\\\"\"");
    }

    @Test
    void floats() {
        assertThat(loaded("Float64", "nan", "inf", "-inf", "0.1", "5e-324", "1.7976931348623157e308"))
                .containsExactly(
                        "\"NaN\"", "\"Infinity\"", "\"-Infinity\"", "0.1", "4.9E-324", "1.7976931348623157E308");
    }

    @Test
    void integersPastThePrecisionOfADouble() {
        String[] values = {"9007199254740993", "-9007199254740993", "9223372036854775807", "-9223372036854775808", "7"};
        assertThat(loaded("Int64", values)).containsExactly(values);
    }

    @Test
    void aUInt64GetsANumericColumn() {
        assertThat(loaded("UInt64", "18446744073709551615", "1")).containsExactly("\"18446744073709551615\"", "\"1\"");
    }

    @Test
    void aUInt64PastAnIntegerColumnIsRefused() {
        givenColumn("INTEGER");
        assertThat(refused("UInt64", "9223372036854775808")).contains("'v'", "9223372036854775808");
        assertThat(loaded("UInt64", "9223372036854775807")).containsExactly("9223372036854775807");
    }

    @Test
    void aSeventhFractionDigitIsRefusedUnlessZero() {
        assertThat(refused("DateTime64(7)", "2024-01-02 03:04:05.1234567")).contains("'v'", "1234567");
        assertThat(loaded("DateTime64(7)", "2024-01-02 03:04:05.1234560"))
                .containsExactly("\"2024-01-02T03:04:05.123456Z\"");
    }

    @Test
    void aTenthDecimalGetsABigNumericColumn() {
        assertThat(loaded("Decimal(20, 10)", "1.0123456789")).containsExactly("\"1.0123456789\"");
    }

    @Test
    void aTenthDecimalIsRefusedByANumericColumnUnlessZero() {
        givenColumn("NUMERIC");
        assertThat(refused("Decimal(20, 10)", "1.0123456789")).contains("'v'", "1.0123456789");
        assertThat(loaded("Decimal(20, 10)", "1.0123456780")).containsExactly("\"1.012345678\"");
    }

    @Test
    void theYearZeroIsRefused() {
        assertThat(refused("Date", "0000-12-31")).contains("'v'", "0000-12-31");
    }

    @Test
    void datesFollowTheZonesOffsetOfTheirOwnMoment() {
        var newYork = new Conversion(null, ZoneId.of("America/New_York"), true, false);
        columns = new Columns(
                Map.of("v", TableColumn.nullable("v", ColumnType.DATE)),
                Map.of("v", newYork),
                null,
                null,
                false,
                false,
                Set.of());
        assertThat(loaded(
                        "DateTime",
                        "2024-03-10 04:30:00",
                        "2024-03-11 04:30:00",
                        "2024-11-03 04:30:00",
                        "2024-11-04 04:30:00"))
                .containsExactly("\"2024-03-09\"", "\"2024-03-11\"", "\"2024-11-03\"", "\"2024-11-03\"");
    }

    @Test
    void aDayWithoutAMidnightKeepsItsDate() {
        assertThat(loaded("Date", "2018-11-04")).containsExactly("\"2018-11-04\"");
    }

    @Test
    void jsonIsStoredAsItsValue() {
        assertThat(loaded(
                        "Nullable(JSON)",
                        "\"{\"\"a\"\":[1,18446744073709551615,\"\"x\"\"]}\"",
                        "\"\"\"text\"\"\"",
                        "\\N"))
                .containsExactly("{\"a\":[1,18446744073709551615,\"x\"]}", "\"text\"", "NULL");
    }

    @Test
    void theOtherTypes() {
        load(
                "b Bool, d Decimal(38, 9), t Time64(6), u UUID, y Binary, f Float32",
                "true,-99999999999999999999999999999.999999999,23:59:59.999999,"
                        + "00112233-4455-6677-8899-aabbccddeeff,ab,0.5\n");
        assertThat(rows())
                .containsExactly(
                        "{\"b\":true,\"d\":\"-99999999999999999999999999999.999999999\",\"t\":\"23:59:59.999999\","
                                + "\"u\":\"00112233-4455-6677-8899-aabbccddeeff\",\"y\":\"YWI=\",\"f\":0.5}");
    }

    @Test
    void textBecomesTheTypesOfATableThatExists() {
        mode = Destination.Mode.APPEND;
        givenTable(withFields(
                "at TIMESTAMP", "local DATETIME", "ID INTEGER \"mode\": \"REQUIRED\"", "price NUMERIC", "day DATE"));
        load(
                "id String, price String, day String, at String, local String",
                "007,1.50,2024-02-29,2024-01-01T09:00:00+09:00,2024-01-01 09:00:00\n");
        assertThat(rows())
                .containsExactly("{\"at\":\"2024-01-01T00:00:00.000000Z\",\"local\":\"2024-01-01 09:00:00.000000\","
                        + "\"ID\":7,\"price\":\"1.5\",\"day\":\"2024-02-29\"}");
    }
}
