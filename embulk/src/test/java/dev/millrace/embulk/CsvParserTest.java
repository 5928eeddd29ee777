package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvParserTest extends WorkspaceTest {
    private static final String STRAY = "quotes_in_quoted_fields: ACCEPT_STRAY_QUOTES_ASSUMING_NO_DELIMITERS_IN_FIELDS";

    private String config(String options, String columns, String csv) {
        work.write("in.csv", csv);
        return fromCsv(columns(columns) + ", " + options) + TO_JSON;
    }

    /// The rows' JSON values, joined by `|` within a row and by `;` between rows, with `'` for `"`.
    private String values() {
        return work.text("out/rows")
                .lines()
                .map(row -> row.substring(5, row.length() - 1)
                        .replaceAll(",\"[a-z]\":", "|")
                        .replace('"', '\''))
                .collect(Collectors.joining(";"));
    }

    static Stream<Arguments> accepted() {
        String two = "a:string b:string";
        String three = two + " c:string";
        return Stream.of(
                Arguments.of("", two, "a,b\r\nc,d\re,f\n", "'a'|'b';'c'|'d';'e'|'f'"),
                Arguments.of("delimiter: \"\\t\"", two, "a,b\tc\n", "'a,b'|'c'"),
                Arguments.of("delimiter: '::'", two, "a:b::c\n", "'a:b'|'c'"),
                Arguments.of("quote: '/'", two, "/a,b/,/c//d/\n", "'a,b'|'c/d'"),
                Arguments.of("quote: null", two, "\"a,b\"\n", "'\\'a'|'b\\''"),
                Arguments.of("quote: ''", two, "\"a,b\"  ,c\n", "'a,b'|'c'"),
                Arguments.of("", three, "\"a\\\"b\",\"p\\\\q\",\"\\n\"\n", "'a\\'b'|'p\\\\q'|'\\\\n'"),
                Arguments.of("escape: null", two, "\"C:\\\",\"a\"\"b\"\n", "'C:\\\\'|'a\\'b'"),
                Arguments.of("escape: ''", two, "\"C:\\\",b\n", "'C:\\\\'|'b'"),
                Arguments.of("escape: '\"'", two, "\"C:\\\",b\n", "'C:\\\\'|'b'"),
                Arguments.of("", three, ",\"\",N\n", "null|''|'N'"),
                Arguments.of("null_string: ''", three, ",\"\",N\n", "null|null|'N'"),
                Arguments.of("null_string: N", three, ",\"N\",N\n", "''|null|null"),
                Arguments.of("skip_header_lines: 3", two, "\"title\n\nx\na,b\n", "'a'|'b'"),
                Arguments.of("header_line: true", two, "x,y\na,b\n", "'a'|'b'"),
                Arguments.of("header_line: false", two, "a,b\n", "'a'|'b'"),
                Arguments.of("comment_line_marker: '#'", two, "#x\na,\"b\n#c\"\n", "'a'|'b\\n#c'"),
                Arguments.of("trim_if_not_quoted: true", two, " a\t , \" b \"\n", "'a\\t'|' b '"),
                Arguments.of("", two, " a , \"b\"\n", "' a '|' \\'b\\''"),
                Arguments.of(STRAY, two, "\"a\"b\",c\n", "'a\\'b'|'c'"),
                Arguments.of("max_quoted_size_limit: 3", two, "\"abc\",defg\n", "'abc'|'defg'"),
                Arguments.of("allow_optional_columns: true", three, "a\n", "'a'|null|null"),
                Arguments.of("line_delimiter_recognized: LF", two, "a\rb,c\n", "'a\\rb'|'c'"),
                Arguments.of("line_delimiter_recognized: CRLF", two, "a\nb,c\r\n", "'a\\nb'|'c'"),
                Arguments.of("", "a:long b:long c:double", "+1,007,1e3\n", "1|7|1000.0"),
                Arguments.of("", "a:json", "\"{\"\"K\"\": [1, 2.50]}\"\n", "{'K':[1,2.50]}"),
                Arguments.of(
                        "",
                        "a:boolean",
                        "true True TRUE yes Yes YES t T y Y on On ON 1 tRue".replace(' ', '\n'),
                        "true;".repeat(14) + "true"),
                Arguments.of(
                        "",
                        "a:boolean",
                        "false False FALSE no No NO f F n N off Off OFF 0".replace(' ', '\n'),
                        "false;".repeat(13) + "false"),
                // Embulk loses or changes each of the following.
                Arguments.of("newline: CRLF", two, "\"a\nb\",\"c\rd\r\n\"\n", "'a\\nb'|'c\\rd\\r\\n'"),
                Arguments.of("", "a:long b:string", "\uFEFF1,a\0b\n", "1|'a\\u0000b'"),
                Arguments.of("allow_extra_columns: true", two, "a,b,\"x\nphantom,row\"\n", "'a'|'b'"),
                Arguments.of("", "a:long", "1\n\n3\n", "1;null;3"));
    }

    @ParameterizedTest
    @MethodSource("accepted")
    void reads(String options, String columns, String csv, String expected) {
        work.run(config(options, columns, csv));
        assertThat(values()).isEqualTo(expected);
    }

    static Stream<Arguments> refused() {
        return Stream.of(
                Arguments.of("", "a:long", "1\n1.0\n", "in.csv, line 2, column 1 (a): '1.0'"),
                Arguments.of("", "a:long", "9223372036854775808\n", "line 1, column 1"),
                Arguments.of("", "a:long", "id\n1\n", "skip_header_lines: 1"),
                Arguments.of("", "a:long", "1\nNULL\n", "null_string"),
                Arguments.of("", "a:double", "1e999\n", "'1e999'"),
                Arguments.of("", "a:boolean", "banana\n", "'banana'"),
                Arguments.of("", "a:boolean", "\"\"\n", "line 1, column 1"),
                Arguments.of("", "a:json", "1 trailing\n", "line 1, column 1"),
                Arguments.of("", "a:long b:long", "1,2\n1\n", "allow_optional_columns: true"),
                Arguments.of("", "a:long b:long", "1,2,\n", "allow_extra_columns: true"),
                Arguments.of("", "a:string b:string", "\"C:\\\",b\n", "set escape to the quote"),
                Arguments.of("", "a:string", "\"a\"b\"\n", STRAY),
                Arguments.of("max_quoted_size_limit: 3", "a:string", "\"abcd\"\n", "max_quoted_size_limit"),
                Arguments.of("", "a:string", "\"" + "x".repeat(131_073) + "\"\n", "max_quoted_size_limit"),
                Arguments.of("charset: US-ASCII", "a:string", "é\n", "US-ASCII"),
                Arguments.of(
                        "", "a:timestamp", "2020-02-30 00:00:00.0 +0000\n", "the format '%Y-%m-%d %H:%M:%S.%N %z'"));
    }

    @ParameterizedTest(name = "{index}: {3}")
    @MethodSource("refused")
    void failsOnABadRowByDefault(String options, String columns, String csv, String message) {
        assertThat(work.jobError(config(options, columns, csv))).contains(message);
    }

    @Test
    void aBadRowNamesTheOptionThatSkipsIt() {
        assertThat(work.jobError(config("stop_on_invalid_record: true", "a:long", "1\nx\n")))
                .contains("line 2")
                .endsWith("to skip such rows, use stop_on_invalid_record: false");
    }

    @Test
    void undecodableBytesNameTheCharsetOption() {
        String config = config("", "a:string", "");
        work.write("in.csv", "café\n".getBytes(ISO_8859_1));
        assertThat(work.jobError(config)).contains("line 1", "charset");
    }

    @Test
    void aCharsetIsUndoneAfterTheDecoders() throws IOException {
        var packed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(packed)) {
            gzip.write("\"ソ表\",1\n".getBytes("MS932")); // Both characters end in the byte of a backslash.
        }
        work.write("in.csv", packed.toByteArray());
        work.run(fromCsv("charset: MS932, " + columns("a:string b:long"))
                        .replace("parser:", "decoders: [{type: gzip}], parser:")
                + TO_JSON);
        assertThat(values()).isEqualTo("'ソ表'|1");
    }

    @Test
    void aColumnsTimestampOptionsBeatTheParsers() {
        work.write("in.csv", "12:00,12:00,2020/07/01 12.123456789\n");
        work.run(fromCsv("""
                default_timezone: Asia/Tokyo, default_timestamp_format: '%H:%M', default_date: 2020-01-02, columns: [
                  {name: a, type: timestamp},
                  {name: b, type: timestamp, timezone: America/New_York, date: 2021-07-04},
                  {name: c, type: timestamp, format: '%Y/%m/%d %H.%6N'}]""") + TO_JSON);
        assertThat(values())
                .isEqualTo("'2020-01-02 03:00:00.000000000 +0000'|'2021-07-04 16:00:00.000000000 +0000'|"
                        + "'2020-07-01 03:00:00.123456789 +0000'");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "newline: LFCR | in.parser.newline: expected one of CR, CRLF, LF",
                "quote: ab | in.parser.quote: expected one character",
                "delimiter: '' | in.parser: the delimiter cannot be empty",
                "header_line: true, skip_header_lines: 1 | cannot be combined",
                "skip_header_lines: -1 | expected a whole number from 0",
                "charset: UTF-9 | in.parser.charset: there is no charset named 'UTF-9'",
                "default_date: 2020-02-30 | in.parser.default_date: expected a date",
                "default_timezone: Mars | in.parser.default_timezone: unknown time zone",
                "default_timestamp_format: yyyy | in.parser.default_timestamp_format: the format has no directive",
                "trim_if_not_quoted: true, " + STRAY + " | stray quotes cannot be accepted"
            })
    void refusesBadOptions(String options, String message) {
        assertThat(work.configError(config(options, "a:string", ""))).contains(message);
    }

    @Test
    void refusesBadColumns() {
        assertThat(work.configError(config("", "a:long a:long", ""))).contains("columns[1].name: an earlier column");
        assertThat(work.configError(config("", "a:strng", ""))).contains("columns[0].type", "did you mean 'string'?");
    }
}
