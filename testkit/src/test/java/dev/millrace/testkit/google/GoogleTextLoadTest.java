package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.google.job.RecordedJob;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoogleTextLoadTest extends StandInFixture {
    private static String column(String type) {
        return "'schema':{'fields':[{'name':'v','type':'" + type + "'}]}";
    }

    private RecordedJob loadCsv(String text, String members) {
        String pair = "'schema':{'fields':[{'name':'a','type':'STRING'},{'name':'b','type':'INTEGER'}]}";
        return load("t", json(text).getBytes(UTF_8), pair + members);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INT64      | -9007199254740991                   | -9007199254740991
            INT64      | '-9223372036854775808'              | -9223372036854775808
            FLOAT64    | 1e21                                | 1.0E21
            FLOAT64    | -0                                  | -0.0
            FLOAT64    | '-Infinity'                         | '-Infinity'
            NUMERIC    | '100.123456780'                     | '100.12345678'
            NUMERIC','precision':'3','scale':'1 | '-1.25'    | '-1.3'
            BIGNUMERIC | '0.0000000001'                      | '0.0000000001'
            STRING     | '\\u0000\\ud83d\\ude00'             | '\\u0000😀'
            BYTES      | 'AAE='                              | 'AAE='
            DATE       | '0001-01-01'                        | '0001-01-01'
            TIME       | '01:02:03.4'                        | '01:02:03.400000'
            DATETIME   | '2024-02-29 01:02:03'               | '2024-02-29 01:02:03.000000'
            TIMESTAMP  | '9999-12-31 23:59:59.999999 UTC'    | '9999-12-31T23:59:59.999999Z'
            TIMESTAMP  | '2024/01/31T23:30 -05:00'           | '2024-02-01T04:30:00.000000Z'
            JSON       | {'b':1, 'a':[null], 'b':2}          | {'a':[null],'b':1}
            JSON       | '[1]'                               | '[1]'
            JSON       | null                                | null
            JSON       | [18446744073709551615,18446744073709551616] | [18446744073709551615,1.8446744073709552E19]
            GEOGRAPHY  | 'POINT(1 2)'                        | 'POINT(1 2)'
            """)
    void keepsAValueInCanonicalForm(String type, String given, String canonical) {
        assertSucceeded(loadJson("t", "{'v':" + given + "}", column(type)));
        assertRows("t", "{'v':" + canonical + "}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            INT64      | 9007199254740992                    | 2^53
            INT64      | '9223372036854775808'               | Could not parse
            INT64      | 1.0                                 | Could not parse
            FLOAT64    | NaN                                 | JSON parsing error
            FLOAT64    | 'inf'                               | Could not parse
            NUMERIC    | '0.0000000001'                      | Could not parse
            NUMERIC    | '100000000000000000000000000000'    | Could not parse
            NUMERIC    | 1.5                                 | Could not parse
            NUMERIC','precision':'2','scale':'1 | '9.95'     | Could not parse
            BIGNUMERIC | '600000000000000000000000000000000000000' | Could not parse
            STRING     | '\\ud83d'                           | surrogate
            STRING     | 1                                   | Could not parse
            STRING','maxLength':'1 | 'ab'                    | maximum length
            STRING','mode':'REQUIRED | null                  | required
            STRING','mode':'REPEATED | ['a',null]            | Could not parse
            STRING     | 'a','w':1                           | No such field
            STRING     | 'a','v':'b'                         | Multiple definitions
            BYTES      | 'AAE'                               | Could not parse
            DATE       | '0000-12-31'                        | Could not parse
            DATE       | '2024-01-31 00:00:00'               | Could not parse
            DATETIME   | '2024-01-31T00:00:00'               | Could not parse
            TIMESTAMP  | '2024-01-31 00:00:00.1234567'       | Could not parse
            TIMESTAMP  | '9999-12-31 23:59:59-01:00'         | Could not parse
            TIMESTAMP  | '1534680695'                        | Could not parse
            """)
    void refusesAValue(String type, String given, String text) {
        assertFailed(loadJson("t", "{'v':" + given + "}", column(type)), "invalid", text);
    }

    @Test
    void loadsNestedValuesAndShufflesRows() {
        String[] rows = IntStream.range(0, 50)
                .mapToObj(i -> "{'v':[{'n':" + i + "},{}]}")
                .toArray(String[]::new);
        loadJson(
                "t",
                String.join("\n", rows),
                column("RECORD','fields':[{'name':'n','type':'INT64'}],'mode':'REPEATED"));
        assertRows("t", rows);
        assertThat(tables.rows("d", "t"))
                .isNotEqualTo(Stream.of(rows).map(StandInFixture::json).toList());
    }

    @Test
    void csvTellsNullFromEmpty() {
        String options = ",'allowQuotedNewlines':true,'preserveAsciiControlCharacters':true,'skipLeadingRows':1";
        assertSucceeded(loadCsv("a,b\n,1\r\n'',2\n' x''\n\0',", options));
        assertSucceeded(loadCsv("N\tN\n\t3\n", ",'nullMarker':'N','fieldDelimiter':'\\t'"));
        assertRows("t", "{'b':1}", "{'a':'','b':2}", "{'a':' x\\'\\n\\u0000'}", "{}", "{'a':'','b':3}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'a\\nb',1  | allowQuotedNewlines
            a\\0,1     | ASCII 0
            a          | Expected 2 columns
            a,1,2      | Expected 2 columns
            a,''       | Could not parse
            a ,1       | ends with a blank
            a, 1       | starts with a blank
            a'b,1      | holds a quote
            'a'b,1     | close quote
            'a,1       | EOF
            a,1\\n\\nb,2 | blank line
            """)
    void refusesCsv(String text, String problem) {
        assertFailed(loadCsv(text.translateEscapes(), ""), "invalid", problem);
    }

    @Test
    void skipsBadRecordsUpToTheirLimit() {
        assertFailed(loadCsv("a,x\nb,y\nc,1\n", ",'maxBadRecords':1"), "invalid", "'y'");
        assertSucceeded(
                loadCsv("a,x\nb\nc,1,2\n", ",'maxBadRecords':1,'allowJaggedRows':true,'ignoreUnknownValues':true"));
        assertRows("t", "{'a':'b'}", "{'a':'c','b':1}");
    }

    @Test
    void refusesInvalidUtf8AndAByteOrderMark() {
        assertFailed(load("t", new byte[] {'a', (byte) 0xC0, (byte) 0x80}, column("STRING")), "invalid", "UTF-8");
        assertFailed(loadCsv("\uFEFFa,1", ""), "invalid", "byte order mark");
    }

    @Test
    void readsOneGzipMemberAndNoMixture() throws IOException {
        byte[] member = gzip("1\n");
        assertThat(load("t", member, ID).splitUnits()).containsExactly((long) member.length);
        assertRows("t", "{'id':1}");
        byte[] twice =
                ByteBuffer.allocate(2 * member.length).put(member).put(member).array();
        assertFailed(load("t", twice, ID), "invalid", "several members");
        assertFailed(load("t", Arrays.copyOf(member, member.length - 1), ID), "invalid", "");
        google.storage().put("bkt", "plain", "1\n");
        assertFailed(run("load", "t", "'sourceUris':['gs://bkt/*']"), "invalid", "mix");
        google.storage().put("bkt", "encoded", member, json("{'contentEncoding':'gzip'}"));
        assertFailed(run("load", "t", "'sourceUris':['gs://bkt/encoded']"), "invalid", "contentEncoding");
        google.limits().set(Limit.GZIP_FILE_BYTES, 5);
        assertFailed(load("t", member, ID), "invalid", "gzip file");
    }

    @Test
    void quotedNewlinesMakeAFileOneUnit() {
        google.limits().set(Limit.SPLIT_BYTES, 5);
        assertThat(loadCsv("a,1\nb,2\n", "").splitUnits()).containsExactly(5L, 3L);
        assertThat(loadCsv("a,1\nb,2\n", ",'allowQuotedNewlines':true").splitUnits())
                .containsExactly(8L);
        google.limits().set(Limit.QUOTED_NEWLINE_FILE_BYTES, 7);
        assertFailed(loadCsv("a,1\nb,2\n", ",'allowQuotedNewlines':true"), "invalid", "quoted newlines");
    }
}
