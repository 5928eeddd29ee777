package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
        assertThat(work.configError(from("json, root: /a"))).contains("root: JSON pointers are not supported");
        assertThat(work.configError(from("jsonl, default_typecast: false, " + columns("a:long"))))
                .contains("default_typecast: rows cannot be skipped");
    }
}
