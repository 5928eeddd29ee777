package dev.millrace.google.bigquery.rows;

import static dev.millrace.google.bigquery.rows.SourceFormat.CSV;
import static dev.millrace.google.bigquery.rows.SourceFormat.NEWLINE_DELIMITED_JSON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.formats.value.TimestampFormat;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What each value becomes in a column of BigQuery, whatever format carries it.
class ValueConversionTest extends StagedColumns {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Bool | true | BOOLEAN | true
            Bool | false | STRING | false
            Int64 | 1 | BOOLEAN | true
            Int64 | 2 | BOOLEAN | !'2' is neither 0 nor 1
            Int8 | -128 | INTEGER | -128
            Int64 | -9007199254740991 | INTEGER | -9007199254740991
            Int64 | 9007199254740992 | INTEGER | 9007199254740992
            Int64 | -9223372036854775808 | INTEGER | -9223372036854775808
            Int64 | 9007199254740992 | FLOAT | 9.007199254740992E15
            Int64 | 9007199254740993 | FLOAT | !'9007199254740993' would be rounded
            Int64 | -1 | TIMESTAMP | 1969-12-31T23:59:59Z
            Int64 | 1700000000000 | TIMESTAMP | !'1700000000000' lies outside the years
            Int64 | -9223372036854775808 | NUMERIC | -9223372036854775808
            Int64 | 5 | BIGNUMERIC | 5
            Int64 | 1000 | NUMERIC(3) | !'1000' is out of range
            UInt64 | 18446744073709551615 | NUMERIC | 18446744073709551615
            UInt64 | 9223372036854775807 | INTEGER | 9223372036854775807
            UInt64 | 9223372036854775808 | INTEGER | !is out of range for Int64; a NUMERIC
            Float32 | 0.1 | FLOAT | 0.10000000149011612
            Float64 | nan | FLOAT | NaN
            Float64 | inf | FLOAT | Infinity
            Float32 | -inf | FLOAT | -Infinity
            Float64 | -0 | FLOAT | -0.0
            Float64 | 1e20 | FLOAT | 1.0E20
            Float64 | -3 | INTEGER | -3
            Float64 | 1.5 | INTEGER | !'1.5' is not a whole number
            Float64 | 1.5 | STRING | 1.5
            Float64 | 9223372036854775808 | NUMERIC | 9223372036854775808
            Float64 | 9223372036854775808 | BIGNUMERIC | 9223372036854775808
            Float64 | 0.1 | NUMERIC | 0.1
            Float64 | 1e-30 | BIGNUMERIC | 0.000000000000000000000000000001
            Float64 | nan | BIGNUMERIC | !'nan' is not a number
            Float64 | 1700000000.123456 | TIMESTAMP | 2023-11-14T22:13:20.123456Z
            Float64 | 0.0000001 | TIMESTAMP | !more than 6 digits after the second
            Decimal(20, 10) | -1.123456789 | NUMERIC | -1.123456789
            Decimal(20, 10) | 1.1234567891 | NUMERIC | !'1.1234567891' has more digits after the point
            Decimal(20, 10) | 1.1234567891 | BIGNUMERIC | 1.1234567891
            Decimal(38, 0) | 1e29 | NUMERIC | !is out of range
            Decimal(9, 3) | 1.005 | NUMERIC(5,2) | !to NUMERIC(5, 2): '1.005' has more digits
            Decimal(9, 3) | 999.990 | NUMERIC(5,2) | 999.99
            Decimal(9, 3) | 1.5 | BIGNUMERIC(5,2) | 1.5
            Decimal(9, 3) | 1.5 | BIGNUMERIC(40,2) | 1.5
            Decimal(9, 3) | 1.505 | BIGNUMERIC(40,2) | !has more digits
            String | -5e38 | BIGNUMERIC | -500000000000000000000000000000000000000
            String | 6e38 | BIGNUMERIC | !is out of range
            String | 1e-38 | BIGNUMERIC | 0.00000000000000000000000000000000000001
            String | 1e-39 | BIGNUMERIC | !has more digits
            String | 010 | INTEGER | 10
            String | 0x10 | INTEGER | !'0x10' is not an integer
            String | 2.5e3 | FLOAT | 2500.0
            String | false | BOOLEAN | false
            String | banana | BOOLEAN | !'banana' is not a Bool
            String | 2024/2/29 | DATE | 2024-02-29
            String | 1:02:03.5 | TIME | 01:02:03.500
            String | 2024-01-01T09:00:00+09:00 | TIMESTAMP | 2024-01-01T00:00:00Z
            String | 2024-01-01T09:00:00+09:00 | DATETIME | !has an offset from UTC
            String | 2024-01-01 00:00:00.0000001 | DATETIME | !BigQuery keeps microseconds
            String | {"a": [1, 2]} | JSON | {"a":[1,2]}
            String | {a} | JSON | !is not JSON
            String | 日本語 | STRING(3) | 日本語
            String | 日本語x | STRING(3) | !has 4 characters
            Binary | 日 | BYTES(3) | 日
            Binary | 日x | BYTES(3) | !has 4 bytes
            Enum('a' = 1) | a | STRING | a
            UUID | 00112233-4455-6677-8899-aabbccddeeff | STRING | 00112233-4455-6677-8899-aabbccddeeff
            Date | 0001-01-01 | DATE | 0001-01-01
            Date | 0000-12-31 | DATE | !'0000-12-31' lies outside the years 1 to 9999
            Date | 2024-03-10 | DATETIME | 2024-03-10T00:00
            Date | 2024-03-10 | TIMESTAMP | 2024-03-10T00:00:00Z
            Time64(9) | 23:59:59.999999000 | TIME | 23:59:59.999999
            Time64(9) | 23:59:59.9999991 | TIME | !more than 6 digits after the second
            DateTime64(9) | 9999-12-31 23:59:59.999999000 | TIMESTAMP | 9999-12-31T23:59:59.999999Z
            DateTime64(9) | 2024-01-01 00:00:00.000000001 | TIMESTAMP | !'2024-01-01T00:00:00.000000001Z' has more
            DateTime | 0001-01-01 00:00:00 | TIMESTAMP | 0001-01-01T00:00:00Z
            DateTime | 0001-01-01 00:00:00+01:00 | TIMESTAMP | !lies outside the years 1 to 9999
            DateTime | 9999-12-31 23:00:00-01:00 | TIMESTAMP | !lies outside the years 1 to 9999
            DateTime('Asia/Tokyo') | 2024-01-01 08:00:00 | TIMESTAMP | 2023-12-31T23:00:00Z
            DateTime('Asia/Tokyo') | 2024-01-01 08:00:00 | DATETIME | 2024-01-01T08:00
            DateTime64(9) | 2023-11-14 22:13:20 | INTEGER | 1700000000
            DateTime64(9) | 2023-11-14 22:13:20.5 | INTEGER | !has a fraction of a second
            DateTime64(9) | 2023-11-14 22:13:20.123456 | FLOAT | 1.700000000123456E9
            DateTime64(9) | 2023-11-14 22:13:20.123456789 | FLOAT | !would be rounded
            JSON | {"a":1,"a":"\\""} | STRING | {"a":1,"a":"\\""}
            JSON | "text" | JSON | "text"
            JSON | [18446744073709551615,-9223372036854775808] | JSON | [18446744073709551615,-9223372036854775808]
            JSON | [1.50,1e300,null,"\\ud83d\\ude00"] | JSON | [1.50,1e300,null,"\\ud83d\\ude00"]
            JSON | [18446744073709551617] | JSON | !the number '18446744073709551617'
            JSON | [-9223372036854775809] | JSON | !BigQuery would round
            JSON | 0.12345678901234567890 | JSON | !BigQuery would round
            JSON | 1e400 | JSON | !BigQuery would round
            JSON | [{"a":1,"\\u0061":2}] | JSON | !Duplicate
            JSON | ["\\ud800"] | JSON | !half of a surrogate pair
            """)
    void eachValueLoadsExactlyOrFails(String source, String value, String target, String expected) throws IOException {
        expectInEachFormat(source, value, target, Conversion.STANDARD, expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DateTime | 2023-03-12 06:59:59 | DATETIME | 2023-03-12T01:59:59
            DateTime | 2023-03-12 07:00:00 | DATETIME | 2023-03-12T03:00
            DateTime | 2023-11-05 05:30:00 | TIME | 01:30
            DateTime | 2023-11-05 06:30:00 | TIME | 01:30
            DateTime | 2023-11-05 06:30:00 | STRING | 2023-11-05 01:30:00-05:00
            DateTime | 2023-11-05 04:30:00 | DATE | 2023-11-05
            DateTime | 2023-11-06 04:30:00 | DATE | 2023-11-05
            DateTime | 0001-01-01 00:00:00 | DATETIME | !lies outside the years 1 to 9999
            Date | 2023-07-01 | TIMESTAMP | 2023-07-01T04:00:00Z
            Date | 2023-07-01 | DATETIME | 2023-07-01T00:00
            String | 2023-03-12 02:30:00 | DATETIME | 2023-03-12T02:30
            String | 2023-03-12 02:30:00 | TIMESTAMP | !clocks in America/New_York skip
            """)
    void theZonesRulesApplyToEachValue(String source, String value, String target, String expected) throws IOException {
        expectInEachFormat(
                source, value, target, new Conversion(null, ZoneId.of("America/New_York"), true, false), expected);
    }

    /// Spells an instant as `@` and its Unix time.
    private record AtSeconds() implements TimestampFormat {
        @Override
        public Parser newParser() {
            return (data, start, end, out, row) -> {
                out.seconds()[row] = Long.parseLong(new String(data, start + 1, end - start - 1, UTF_8));
                out.nanos()[row] = 0;
            };
        }

        @Override
        public Printer newPrinter() {
            return (seconds, _, out) -> out.write(("@" + seconds).getBytes(UTF_8));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "String, @60, TIMESTAMP, 1970-01-01T00:01:00Z",
        "String, @60, DATETIME, 1970-01-01T09:01",
        "String, @60, TIME, 09:01",
        "String, @-60, DATE, 1970-01-01",
        "DateTime, 1970-01-01 00:01:00, STRING, @60"
    })
    void aFormatParsesAndPrints(String source, String value, String target, String expected) throws IOException {
        expectInEachFormat(
                source, value, target, new Conversion(new AtSeconds(), ZoneId.of("Asia/Tokyo"), true, true), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"N":9007199254740993} | {"n":"9007199254740993"}
            {"list":[1,-9007199254740993]} | {"list":[1,"-9007199254740993"]}
            {"f":"nan","d":1.5,"s":{"a":1.50},"n":null} | {"f":"NaN","d":"1.50","s":"{\\"a\\":1.50}","n":null}
            {"t":"2024-01-01T09:00:00+09:00","b":"YQ"} | {"t":"2024-01-01 00:00:00.000000 UTC","b":"YQ=="}
            {"j":{"a":["é",null]},"s":"é\\n"} | {"j":{"a":["é",null]},"s":"é\\n"}
            {"unknown":[{"a":9007199254740993},1.50]} | {"unknown":[{"a":"9007199254740993"},1.50]}
            {"d":1.005} | !has '1.005' for 'c.d' (NUMERIC(5, 2)), which has more digits
            {"f":9007199254740993} | !BigQuery would round
            {"b":"YWJj"} | !has 3 bytes
            {"n":1,"N":2} | !has the key 'N' twice
            {"list":[1,null]} | !has a null for 'c.list'
            {"list":1} | !has no array for 'c.list'
            {"j":null} | !is JSON's null
            {"s":"\\ud800"} | !half of a surrogate pair
            [] | !has no object
            """)
    void valuesInARecordAreHeldToTheirFields(String json, String expected) {
        for (String source : List.of("JSON", "String")) {
            Supplier<String> writing =
                    () -> text(batch(source, json, null), RECORD, Conversion.STANDARD, NEWLINE_DELIMITED_JSON);
            if (expected.startsWith("!")) {
                assertThatThrownBy(writing::get)
                        .isInstanceOf(JobException.class)
                        .hasMessageContaining(expected.substring(1));
            } else {
                assertThat(writing.get()).isEqualTo("{\"c\":" + expected + "}\n{}\n");
            }
        }
    }

    @Test
    void valuesThatBecomeNullAreCountedInOneWarning() throws IOException {
        Batch batch = batch("Int64", "1", "2", null, "300");
        var lenient = new Conversion(null, null, false, false);
        var mappings = List.of(
                new Mapping(0, column("flag", "BOOLEAN"), lenient), new Mapping(0, column("n", "INTEGER"), lenient));
        OutputFormat format =
                RowEncodings.of(batch.schema(), mappings, CSV, false).format();
        List<String> messages = new ArrayList<>();
        Log log = new Log() {
            @Override
            public boolean isEnabled(Level level) {
                return true;
            }

            @Override
            public void log(Level level, String message) {
                messages.add(level + " " + message);
            }
        };
        try (var context = new JobContext(Resources.defaults(), log)) {
            for (int worker = 0; worker < 2; worker++) {
                assertThat(StagedFiles.write(format.newFormatter(batch.schema(), context), batch))
                        .asString(UTF_8)
                        .isEqualTo("true,1\n,2\n,\n,300\n");
            }
        }
        assertThat(messages)
                .containsExactly("WARN values that could not be converted became null: 4 in column 'c' "
                        + "(for example, '2' is neither 0 nor 1)");
        assertThatThrownBy(() -> StagedFiles.write(format.newFormatter(batch.schema()), batch))
                .isInstanceOf(JobException.class);
    }
}
