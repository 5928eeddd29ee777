package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BigQueryPayloadTest extends GoogleTest {
    private static final String FIELDS = """
            [{"name": "id", "type": "INTEGER"}, {"name": "tags", "type": "STRING", "mode": "REPEATED"}]""";

    private String config(String rows, String options) {
        work.write("in.json", rows);
        return "in: {type: file, path_prefix: $DIR/in.json, parser: {type: json}}\n"
                + "out: {type: bigquery, dataset: data, table: t, source_format: JSONL, " + key + ", " + options + "}";
    }

    @Test
    void eachValueIsARowOfTheSchemaFile() {
        work.write("schema.json", FIELDS);
        work.run(config(
                "{\"id\": 9007199254740993,\n\"tags\": [\"a\"], \"x\": 1}",
                "payload_column: record, schema_file: $DIR/schema.json, ignore_unknown_values: true"));

        assertThat(google.bigQuery().rows("data", "t")).containsExactly("{\"id\":9007199254740993,\"tags\":[\"a\"]}");
    }

    @Test
    void aTableThatExistsGivesTheColumnsAndRefusesWhatDoesNotFit() {
        assertThat(work.jobError(config("{}", "payload_column_index: 0"))).contains("set schema_file");
        google.bigQuery().createTable("data", "t", "{\"schema\": {\"fields\": " + FIELDS + "}}");

        assertThat(work.jobError(config("{\"id\": 1.5}", "payload_column_index: 0")))
                .contains("'1.5'", "$.id");
        work.jobError(config("{\"id\": 1, \"x\": 1}", "payload_column_index: 0"));
        work.run(config("{\"id\": 2, \"tags\": [\"b\"]}", "payload_column_index: 0"));
        assertThat(google.bigQuery().rows("data", "t")).containsExactly("{\"id\":2,\"tags\":[\"b\"]}");
    }
}
