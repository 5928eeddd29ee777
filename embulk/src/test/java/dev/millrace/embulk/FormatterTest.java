package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.formats.gzip.Gzip;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FormatterTest extends WorkspaceTest {
    private static final String STRINGS = "a:string b:string";
    private static final String INSTANT = "2020-01-02 03:04:05.123456789 +0000";

    private String config(String columns, String csv, String formatter) {
        work.write("in.csv", csv);
        return fromCsv("escape: null, " + columns(columns))
                + "out: {type: file, path_prefix: $DIR/out/rows, sequence_format: '', file_ext: '', formatter: {type: "
                + formatter + "}}";
    }

    static Stream<Arguments> written() {
        String bare = "csv, header_line: false, newline: LF, ";
        return Stream.of(
                Arguments.of(
                        "csv",
                        "a:long b:double c:boolean d:timestamp e:json",
                        "1,12345678.9,y," + INSTANT + ",\"[1, 2]\"\n",
                        "a,b,c,d,e\r\n1,1.23456789E7,true,2020-01-02 03:04:05.123456789 +0000,\"[1,2]\"\r\n"),
                Arguments.of("csv", STRINGS, "", "a,b\r\n"),
                Arguments.of(bare, STRINGS, ",\"\"\n a ,\"b\"\"c\"\n", ",\"\"\n a ,\"b\"\"c\"\n"),
                Arguments.of(
                        bare + "column_options: {a: {timezone: Asia/Tokyo}}",
                        "a:timestamp",
                        "2020-01-02 03:04:05.1 +0000\n1969-12-31 00:00:00.0000001 +0000\n",
                        "2020-01-02 12:04:05.100000 +0900\n1969-12-31 09:00:00.000000100 +0900\n"),
                Arguments.of(
                        bare + "default_timestamp_format: '%Y-%m-%d %H:%M:%S.%6N %z'",
                        "a:timestamp",
                        INSTANT,
                        "2020-01-02 03:04:05.123456 +0000\n"),
                Arguments.of("csv, quote_policy: ALL, newline: CR", "a:long b:string", "1,\n", "\"a\",\"b\"\r\"1\",\r"),
                Arguments.of(bare + "delimiter: \"\\t\", quote: /", STRINGS, "\"a,b\",c/d\n", "a,b\t/c//d/\n"),
                Arguments.of(bare + "null_string: N", STRINGS, ",N\n", "N,\"N\"\n"),
                Arguments.of(bare, STRINGS, "\"a\r\nb\",\"c\rd\"\n", "\"a\r\nb\",\"c\rd\"\n"),
                Arguments.of(bare + "newline_in_field: LF", STRINGS, "\"a\r\nb\",\"c\rd\"\n", "\"a\nb\",\"c\nd\"\n"),
                Arguments.of(bare + "escape: \\", STRINGS, "\"a\"\"b\",\",C:\\\"\n", "\"a\\\"b\",\",C:\\\\\"\n"),
                Arguments.of(bare + "quote_policy: NONE", STRINGS, "\"a,b\",C:\\\n", "a\\,b,C:\\\\\n"),
                Arguments.of(
                        bare
                                + "default_timezone: Asia/Tokyo, default_timestamp_format: '%T %Z', "
                                + "column_options: {b: {format: '%R'}, c: {timezone: UTC}}",
                        "a:timestamp b:timestamp c:timestamp",
                        String.join(",", INSTANT, INSTANT, INSTANT),
                        "12:04:05 JST,12:04,03:04:05 UTC\n"),
                Arguments.of(
                        "jsonl",
                        "a:double b:string c:timestamp",
                        "1000,," + INSTANT,
                        "{\"a\":1000.0,\"b\":null,\"c\":\"" + INSTANT + "\"}\n"),
                Arguments.of("jsonl, newline: NUL", "a:long", "1\n2\n", "{\"a\":1}\0{\"a\":2}\0"),
                Arguments.of("jsonl, newline: NO", "a:long", "1\n2\n", "{\"a\":1}{\"a\":2}"),
                Arguments.of(
                        "jsonl, date_format: 'yyyy/MM/dd HH:mm:ss.SSS z', timezone: JST",
                        "a:timestamp",
                        INSTANT,
                        "{\"a\":\"2020/01/02 12:04:05.123 JST\"}\n"),
                Arguments.of(
                        "jsonl, json_columns: [a, c]",
                        "a:string b:string c:json",
                        "[ 1 ],[ 1 ],[ 1 ]",
                        "{\"a\":[1],\"b\":\"[ 1 ]\",\"c\":[1]}\n"));
    }

    @ParameterizedTest
    @MethodSource("written")
    void writes(String formatter, String columns, String csv, String expected) {
        work.run(config(columns, csv, formatter));
        assertThat(work.text("out/rows")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "csv, quote_policy: NONE | \"\" | null",
                "csv, charset: Shift_JIS | 😀 | Shift_JIS",
                "jsonl, json_columns: [a] | {oops | JSON"
            })
    void failsRatherThanChangeAValue(String formatter, String value, String message) {
        assertThat(work.jobError(config("a:string", value + "\n", formatter))).contains(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "csv, column_options: {aa: {format: '%F'}} |"
                        + " out.formatter.column_options.aa: no column has this name; did you mean 'a'?",
                "csv, delimiter: '\\t' | out.formatter.delimiter: expected one character (a tab is",
                "csv, quote_policy: SOME | expected one of ALL, MINIMAL, NONE",
                "csv, charset: ISO-2022-CN | out.formatter",
                "jsonl, json_columns: [a] | json_columns[0]: expected the name of a string column",
                "jsonl, json_columns: [zzz] | no column is named 'zzz'",
                "jsonl, date_format: '%Y-%m-%d' | expected a SimpleDateFormat pattern",
                "jsonl, date_format: yyyy-MM-ddTHH | out.formatter.date_format: not a Java date pattern",
                "orc | the supported ones are avro, csv, jsonl"
            })
    void refusesBadOptions(String formatter, String message) {
        assertThat(work.configError(config("a:long", "", formatter))).contains(message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "csv, header_line: false, charset: MS932 | MS932 | 表",
                "jsonl, newline: CRLF, encoding: UTF-16LE | UTF-16LE | {\"a\":\"表\"}"
            })
    void aCharsetIsAppliedBeforeTheEncoders(String formatter, String charset, String row) throws IOException {
        work.run(config("a:string", "表\n".repeat(5000), formatter)
                .replace("formatter:", "encoders: [{type: gzip}], formatter:"));
        try (var gzip = new GZIPInputStream(new ByteArrayInputStream(work.bytes("out/rows")))) {
            assertThat(new String(gzip.readAllBytes(), charset)).isEqualTo((row + "\r\n").repeat(5000));
        }
    }

    @Test
    void gzipTakesItsLevelOrTheFastDefault() {
        String config = config("a:long", "", "csv")
                .replace("formatter:", "encoders: [{type: gzip, level: 9}, {type: gzip}], formatter:");
        assertThat(work.load(config).job().sink())
                .extracting("encoding.codecs")
                .isEqualTo(List.of(new Gzip(9), new Gzip(Gzip.DEFAULT_LEVEL)));
        assertThat(work.configError(config.replace("level: 9", "level: 10")))
                .contains("encoders[0].level: expected a whole number from 1 to 9");
    }
}
