package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonParserTest extends WorkspaceTest {
    private static String from(String parser) {
        return "in: {type: file, path_prefix: $DIR/in.json, parser: {type: " + parser + "}}\n" + TO_JSON;
    }

    @ParameterizedTest
    @ValueSource(strings = {"json, columns", "jsonl, columns", "jsonl, schema"})
    void columnsTakeTheKeysOfTheirExactNames(String parser) {
        work.write("in.json", """
                {"a": "12", "A": 5, "t": "31/01/2024", "j": [1, 2]}
                {"other": {}}
                """);
        work.run(from(parser + ": [{name: a, type: long}, {name: t, type: timestamp, format: '%d/%m/%Y'}, "
                + "{name: j, type: json}]"));
        assertThat(work.text("out/rows")).isEqualTo("""
                {"a":12,"t":"2024-01-31 00:00:00.000000000 +0000","j":[1,2]}
                {"a":null,"t":null,"j":null}
                """);
    }

    @Test
    void withoutColumnsEachObjectIsOneValue() {
        work.write("in.json", "[" + "{\"a\": [{\"b\": 1},\n{\"b\": \"}\"}]},\n".repeat(5000) + "{}]");
        work.run(from("json, flatten_json_array: true"));
        assertThat(work.text("out/rows"))
                .isEqualTo("{\"record\":{\"a\":[{\"b\":1},{\"b\":\"}\"}]}}\n".repeat(5000) + "{\"record\":{}}\n");
    }

    @Test
    void noBooleanIsFalseForWantOfBeingTrue() {
        work.write("in.json", "{\"a\": \"banana\"}");
        assertThat(work.jobError(from("json, " + columns("a:boolean")))).contains("'banana'");

        work.write("in.json", "{\"a\": \"yes\"} {\"a\": 1}");
        work.run(from("json, " + columns("a:boolean")));
        assertThat(work.text("out/rows")).isEqualTo("{\"a\":true}\n".repeat(2));
    }

    @Test
    void nothingIsSkippedOrRounded() {
        work.write("in.json", "{\"a\": 1.5}\n");
        assertThat(work.jobError(from("jsonl, " + columns("a:long")))).contains("line 1", "'1.5'");
    }

    @Test
    void rootFindsARecordOrAnArrayOfThemInEachValue() {
        String rows = "{\"a\": 1.50, \"s\": \"é }\"},\n".repeat(3000);
        work.write(
                "in.json",
                "\uFEFF{\"x\": {\"r\": 0}, \"d\": {\"r\": [" + rows + "{}], \"y\": [{}]}}\n"
                        + "{\"d\": {\"r\": []}} {\"d\": {\"r\": {\"a\": 2}}}");
        work.run(from("json, root: /d/r, flatten_json_array: true, " + columns("a:string s:string")));

        assertThat(work.text("out/rows"))
                .isEqualTo("{\"a\":\"1.50\",\"s\":\"é }\"}\n".repeat(3000)
                        + "{\"a\":null,\"s\":null}\n{\"a\":\"2\",\"s\":null}\n");
    }

    @Test
    void elementAtReachesIntoARecord() {
        work.write("in.json", """
                {"a/b": 1, "u": {"ids": [7, 12345678901234567890], "n": "x\\"y"}}
                {"u": 5}
                """);
        work.run(from("json, columns: [{name: a/b, type: long}, {name: id, type: string, element_at: /u/ids/1}, "
                + "{name: n, type: string, element_at: /u/n}, {name: u, type: json, element_at: /u/ids}]"));

        assertThat(work.text("out/rows")).isEqualTo("""
                {"a/b":1,"id":"12345678901234567890","n":"x\\"y","u":[7,12345678901234567890]}
                {"a/b":null,"id":null,"n":null,"u":null}
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"r": [{"a": "x"}]} | 'x'
            {"s": []} | nothing at the root '/r'
            {"r": [1]} | a record must be an object
            {"r": [], "r": []} | Duplicate
            {"r": [{"a": 1} | not valid JSON
            """)
    void aFaultUnderARootHasTheLineOfTheFile(String value, String message) {
        work.write("in.json", "{\"r\": {\n\"a\": 1}}\n" + value);

        assertThat(work.jobError(from("json, root: /r, " + columns("a:long")))).contains("in.json", "line 3", message);
    }
}
