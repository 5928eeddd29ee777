package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypecastFilterTest extends FilterTest {
    private static String cast(String entry, String options) {
        return "{type: typecast, columns: [{name: v, type: " + entry + "}], " + options + "}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            string    | Off                   | boolean                  | false
            string    | -9223372036854775808  | long                     | -9223372036854775808
            string    | 1e3                   | double                   | 1000.0
            string    | { "a": 1 }            | json                     | {'a':1}
            string | 20200102 | timestamp, format: '%Y%m%d', timezone: JST | '2020-01-01 15:00:00.000000000 +0000'
            long      | 1                     | boolean                  | true
            long      | 3                     | double                   | 3.0
            long      | 3                     | string                   | '3'
            long      | 86400                 | timestamp                | '1970-01-02 00:00:00.000000000 +0000'
            double    | -2.0                  | long                     | -2
            double    | 1e10                  | string                   | '1.0E10'
            double    | 1470433087.747123     | timestamp                | '2016-08-05 21:38:07.747123000 +0000'
            boolean   | true                  | long                     | 1
            boolean   | true                  | string                   | 'true'
            timestamp | 1970-01-02T00:00:00.0 | long                     | 86400
            timestamp | 1970-01-02T00:00:00.5 | double                   | 86400.5
            timestamp | 1970-01-02T00:00:00.5 | string                   | '1970-01-02 00:00:00.500000000 +0000'
            timestamp | 1970-01-02T00:00:00.5 | string, format: '%H', timezone: '+09:00' | '09'
            json      | [1, 2]                | string                   | '[1,2]'
            """)
    void convertsValuesAndKeepsNulls(String from, String text, String to, String expected) {
        given("n:long v:" + from, "1;" + text, "2;");
        assertThat(rows(cast(to, ""))).containsExactly("{'n':1,'v':" + expected + "}", "{'n':2,'v':null}");
    }

    @Test
    void aValueThatIsNoneOfTheTypeFailsTheJobUnlessNullIsAskedFor() {
        given("v:string", "1", "x", "y");
        assertThat(work.jobError(config(cast("long", ""))))
                .contains("in.csv, line 2, column 1 (v): 'x' ", "stop_on_invalid_record: false");
        assertThat(rows(cast("long", "stop_on_invalid_record: false")))
                .containsExactly("{'v':1}", "{'v':null}", "{'v':null}");
        assertThat(work.warnings()).singleElement().asString().contains("2 in column 'v' (for example, 'x' ");
    }

    @ParameterizedTest
    @CsvSource({"double, 1.5, long", "long, 9007199254740993, double", "timestamp, 2020-01-02T00:00:00.5, long"})
    void nothingIsCutOrRoundedEvenWhereNullIsAskedFor(String from, String text, String to) {
        given("v:" + from, text);
        assertThat(work.jobError(config(cast(to, "stop_on_invalid_record: false"))))
                .contains("to cut or round it, use a sql filter");
    }

    @Test
    void convertsValuesWithinJson() {
        given("v:string", "{\"a\":[\"1\",2.0,true,null,\"x\"],\"b\":1.50,\"c\":{\"d\":\"\\u0032\"},\"e\":\"[ 1 ]\"}");
        assertThat(rows("""
                        type: typecast
                          stop_on_invalid_record: false
                          columns:
                          - {name: v, type: json}
                          - {name: '$.v.a[*]', type: long}
                          - {name: $.v.b, type: string}
                          - {name: $.v.c.d, type: double}
                          - {name: $.v.e, type: json}
                          - {name: $.v.absent, type: long}
                        """)).containsExactly("{'v':{'a':[1,2,1,null,null],'b':'1.50','c':{'d':2.0},'e':[1]}}");
    }

    @Test
    void refusesCastsThatNoValueCouldPass() {
        given("v:boolean j:json", "true;1");
        assertThat(fault(cast("timestamp", ""))).isEqualTo(".columns[0].type: a boolean cannot be cast to a timestamp");
        assertThat(fault("{type: typecast, columns: [{name: $.j.a, type: timestamp}]}"))
                .isEqualTo(".columns[0].type: JSON holds no timestamps");
        assertThat(fault("{type: typecast, columns: [{name: $.v.a, type: long}]}"))
                .isEqualTo(": a path leads into 'v', which is no json column");
    }
}
