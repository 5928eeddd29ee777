package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.core.engine.Receipt;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BigQueryTest extends GoogleTest {
    private static final String IDS = "{\"schema\": {\"fields\": [{\"name\": \"id\", \"type\": \"INTEGER\"}]}}";

    private String config(String columns, String csv, String options) {
        work.write("in.csv", csv);
        String table = options.contains(" table:") || options.startsWith("table:") ? "" : "table: t, ";
        String dataset = options.contains(" dataset:") ? "" : "dataset: data, ";
        return fromCsv("escape: '\"', " + columns(columns)) + "out: {type: bigquery, " + key + ", " + dataset + table
                + options + "}";
    }

    private Receipt load(String columns, String csv, String options) {
        return work.run(config(columns, csv, options));
    }

    private List<String> rows() {
        return google.bigQuery().rows("data", "t");
    }

    private String stagedAs() {
        return google.bigQuery()
                .jobs()
                .getFirst()
                .configuration()
                .get("sourceFormat")
                .asText();
    }

    @ParameterizedTest
    @CsvSource({
        "append, 2, t",
        "append_direct, 2, t",
        "REPLACE, 1, t",
        "delete_in_advance, 1, t",
        "'replace_backup, table_old: old', 1, old t"
    })
    void everyModeLoadsWholeOrNotAtAll(String mode, int rows, String tables) {
        google.bigQuery().createTable("data", "t", IDS, "{\"id\":0}");
        work.jobError(config("id:long", "1\nbanana\n", "mode: " + mode));
        assertThat(rows()).containsExactly("{\"id\":0}");
        load("id:long", "1\n", "mode: " + mode);
        assertThat(rows()).hasSize(rows).contains("{\"id\":1}");
        assertThat(google.bigQuery().tables("data")).containsExactly(tables.split(" "));
        assertThat(stagedAs()).isEqualTo("AVRO");
    }

    @Test
    void onlyAppendDirectNeedsItsTableWithoutAutoCreation() {
        assertThat(work.jobError(config("id:long", "1\n", "mode: append_direct, auto_create_table: false")))
                .contains("there is no table");
        load("id:long", "1\n", "mode: replace, auto_create_table: false");
        load("id:long", "2\n", "mode: replace, auto_create_table: false");
        assertThat(rows()).containsExactly("{\"id\":2}");
    }

    @Test
    void anIncrementalRunWithNothingNewChangesNothing() {
        google.bigQuery().createTable("data", "t", IDS, "{\"id\":0}");
        work.run(config("id:long", "1\n", "mode: replace").replace("in.csv,", "in.csv, last_path: $DIR/in.csv,"));
        assertThat(rows()).containsExactly("{\"id\":0}");
        assertThat(google.bigQuery().jobs()).isEmpty();
    }

    @Test
    void makesDatasetsAndTheBucketOnlyIfAsked() {
        String options =
                "mode: replace_backup, dataset: fresh, dataset_old: older, location: europe-west1, gcs_bucket: made";
        assertThat(work.jobError(config("id:long", "1\n", options))).contains("there is no dataset");
        assertThat(work.jobError(config("id:long", "1\n", options + ", auto_create_dataset: true")))
                .contains("cannot stage rows in gs://made/");
        options += ", auto_create_dataset: true, auto_create_gcs_bucket: true";
        load("id:long", "1\n", options);
        load("id:long", "2\n", options);
        assertThat(google.bigQuery().rows("older", "t")).containsExactly("{\"id\":1}");
        assertThat(google.bigQuery().dataset("older").get("location").asText()).isEqualTo("europe-west1");
        assertThat(google.storage()
                        .bucket("made")
                        .at("/lifecycle/rule/0/condition/age")
                        .asInt())
                .isOne();
        assertThat(work.jobError(config("id:long", "1\n", "location: EU")))
                .endsWith("is in 'asia-northeast1', not in 'EU'");
    }

    @Test
    void jobsRunInOneProjectAndTablesLiveInAnother() {
        google.bigQuery().createDataset("other", "theirs", "{\"location\": \"EU\"}");
        load("id:long", "1\n", "destination_project: other, dataset: theirs");
        assertThat(google.bigQuery().rows("theirs", "t")).hasSize(1);
        assertThat(google.requests())
                .filteredOn(request -> request.path().contains("/jobs"))
                .isNotEmpty()
                .allMatch(request -> request.path().contains(google.project()));
    }

    @Test
    void aTableNameHasTheDateOfTheMachinesZone() {
        String before = LocalDate.now().format(DateTimeFormatter.BASIC_ISO_DATE);
        load("id:long", "1\n", "table: 'day_%Y%m%d$%Y%m%d'");
        String after = LocalDate.now().format(DateTimeFormatter.BASIC_ISO_DATE);
        String table = google.bigQuery().tables("data").getFirst();
        assertThat(table).isIn("day_" + before, "day_" + after);
        assertThat(google.bigQuery().rows("data", table + table.replace("day_", "$")))
                .hasSize(1);
    }

    @Test
    void aNewTableGetsTheLayout() {
        load("id:long at:timestamp", "1,2024-01-01 00:00:00.0 +0000\n", """
                time_partitioning: {type: month, field: at, expiration_ms: 9999999999999}, clustering: {fields: [id]},
                  description: Orders, temporary_table_expiration: 60,
                  column_options: [{name: id, mode: required, description: The key}]""");
        JsonNode table = google.bigQuery().table("data", "t");
        assertThat(Stream.of(
                                "/timePartitioning/type",
                                "/timePartitioning/expirationMs",
                                "/clustering/fields/0",
                                "/description",
                                "/expirationTime",
                                "/schema/fields/0/mode",
                                "/schema/fields/0/description")
                        .map(path -> table.at(path).asText()))
                .containsExactly("MONTH", "9999999999999", "id", "Orders", "", "REQUIRED", "The key");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        timestamp | 2024-03-10 07:00:00.5 +0000 | type: TIMESTAMP | "2024-03-10T07:00:00.500000Z"
        timestamp | 2024-03-10 06:59:59.0 +0000 | type: DATETIME, timezone: EST5EDT | "2024-03-10 01:59:59.000000"
        timestamp | 2024-03-10 07:00:00.0 +0000 | type: DATETIME, timezone: EST5EDT | "2024-03-10 03:00:00.000000"
        timestamp | 2024-01-01 15:00:00.0 +0000 | type: DATE | "2024-01-02"
        timestamp | 2024-01-01 15:00:00.0 +0000 | type: TIME | "00:00:00.000000"
        timestamp | 2024-01-01 15:00:00.0 +0000 | type: STRING | "2024-01-02 00:00:00.000000"
        timestamp | 2024-01-01 15:00:00.1234567 +0000 | type: STRING | "2024-01-02 00:00:00.123456700"
        timestamp | 2024-01-01 15:00:00.0 +0000 | type: STRING, timestamp_format: '%d/%m' | "02/01"
        timestamp | 1970-01-01 00:01:00.0 +0000 | type: INTEGER | 60
        string | 02.01.2024 | type: TIMESTAMP, timestamp_format: '%d.%m.%Y' | "2024-01-01T15:00:00.000000Z"
        string | 2024-01-02 03:04:05 | type: TIMESTAMP | "2024-01-02T03:04:05.000000Z"
        string | 010 | type: integer | 10
        string | "{""a"":1}" | type: RECORD, fields: [{name: a, type: INTEGER}] | {"a":1}
        long | 60 | type: TIMESTAMP | "1970-01-01T00:01:00.000000Z"
        long | 1 | type: BOOLEAN | true
        double | 2.0 | type: INT64 | 2
        json | "[1, 2]" | mode: NULLABLE | "[1,2]"
        json | "[1, 2]" | type: JSON | [1,2]
        json | "[1, 2]" | type: INTEGER, mode: REPEATED | [1,2]
        """)
    void convertsByColumnOptions(String type, String cell, String options, String expected) {
        load("v:" + type, cell + "\n", "default_timezone: Asia/Tokyo, column_options: [{name: v, " + options + "}]");
        assertThat(rows()).containsExactly("{\"v\":" + expected + "}");
    }

    @Test
    void textThatBigQueryMustParseTravelsAsNdjson() {
        load("v:string", "2024-01-02 03:04:05\n", "column_options: [{name: v, type: TIMESTAMP}]");
        assertThat(stagedAs()).isEqualTo("NEWLINE_DELIMITED_JSON");
    }

    @Test
    void aLossyConversionFailsUnlessNullIsAskedFor() {
        assertThat(work.jobError(config("v:double", "2.5\n", "column_options: [{name: v, type: INTEGER}]")))
                .contains("'v'", "2.5");
        assertThat(work.jobError(config("v:timestamp", "2024-01-01 00:00:00.1234567 +0000\n", "mode: append")))
                .contains("'v'", "1234567");
        load("v:double", "2.5\n3\n", "column_options: [{name: v, type: INTEGER, strict: false}]");
        assertThat(rows()).containsExactlyInAnyOrder("{}", "{\"v\":3}");
        assertThat(work.warnings()).singleElement().asString().contains("'v'", "2.5");
    }

    @Test
    void takesColumnsFromAFileOrATemplate() {
        work.write(
                "schema.json",
                "[{\"name\": \"price\", \"type\": \"numeric\"}, {\"name\": \"id\", \"type\": \"INT64\", "
                        + "\"mode\": \"required\"}]");
        load("id:long price:string", "1,2.50\n", "schema_file: $DIR/schema.json");
        load("c0:string c1:long", "3.5,2\n", "schema_file: $DIR/schema.json");
        assertThat(rows()).containsExactlyInAnyOrder("{\"price\":\"2.5\",\"id\":1}", "{\"price\":\"3.5\",\"id\":2}");

        assertThat(work.jobError(config("id:long x:long", "1,2\n", "table: u, template_table: t")))
                .contains("no column 'x'");
        load("id:long x:long", "1,2\n", "table: u, template_table: t, ignore_unknown_values: true");
        assertThat(google.bigQuery().table("data", "u").get("schema"))
                .isEqualTo(google.bigQuery().table("data", "t").get("schema"));
        assertThat(work.warnings())
                .anyMatch(warning -> warning.endsWith("has no column 'x', so those values are not loaded"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "\uFEFF%s",
                "// Orders\n%s",
                "{\"fields\": %s}",
                "{\"id\": \"p:d.t\", \"schema\": {\"fields\": %s}}"
            })
    void takesASchemaFileAsToolsWriteIt(String holder) {
        work.write("schema.json", holder.formatted("""
                [{"name": "s", "type": "STRING", "mode": null, "description": null, "max_length": 1, "fields": []},
                 {"name": "n", "type": "NUMERIC", "mode": "", "precision": 4, "scale": "2", "maxLength": null}]"""));
        load("s:string n:string", "x,1.25\n", "schema_file: $DIR/schema.json");
        assertThat(rows()).containsExactly("{\"s\":\"x\",\"n\":\"1.25\"}");
        assertThat(work.jobError(config("s:string n:string", "x,1.255\n", "mode: append")))
                .contains("NUMERIC(4, 2)");
        assertThat(work.jobError(config("s:string n:string", "xy,1\n", "mode: append")))
                .contains("STRING(1)");
    }

    @Test
    void aFaultOfTheSchemaFileIsNamedAsOne() {
        String config = config("id:long x:long", "1,2\n", "schema_file: $DIR/schema.json");
        work.write("schema.json", "[{\"name\": \"id\",\n \"type\" \"INTEGER\"}]");
        assertThat(work.configError(config)).contains("malformed at line 2");
        work.write("schema.json", "[{\"name\": \"id\", \"type\": \"INTEGER\"}]");
        assertThat(work.jobError(config)).contains("the schema_file has no column 'x'");
    }

    @Test
    void aSchemaFileMustBeUtf8(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("schema.json"), "[]", StandardCharsets.UTF_16);
        assertThat(work.configError(config("id:long", "1\n", "schema_file: " + file)))
                .endsWith("is not UTF-8 text");
    }

    @Test
    void theRowsAreCountedEvenIfTheConfigSkipsThat() {
        String options = "is_skip_job_result_check: true, column_options: [{name: v, type: TIMESTAMP}]";
        assertThat(work.jobError(config("v:string", "soon\n", options))).contains("soon");
    }

    @Test
    void rowsThatBigQueryMaySkipAreCounted() {
        String csv = "2024-01-02 03:04:05\nsoon\n";
        String options = "max_bad_records: 1, column_options: [{name: v, type: TIMESTAMP}]";
        assertThat(work.jobError(config("v:string", csv, options + ", abort_on_error: true")))
                .contains("soon");
        Receipt receipt = load("v:string", csv, options);
        assertThat(List.of(receipt.rowsRead(), receipt.rowsWritten(), receipt.rowsRejected()))
                .containsExactly(2L, 1L, 1L);
        assertThat(work.warnings()).singleElement().asString().contains("skipped 1 of the rows", "soon");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        mode: upsert | out.mode: expected one of
        mode: replace_backup | needs 'table_old' or 'dataset_old'
        table: a/b | 'a/b' is not the name of a table
        gcs_buckets: a | did you mean 'gcs_bucket'?
        payload_column: id | out.payload_column: needs source_format: NEWLINE_DELIMITED_JSON
        column_options: [{name: id, type: RECORD}] | needs 'fields'
        schema_file: $DIR/in.csv | expected a JSON array of fields
        """)
    void refusesABadConfig(String options, String message) {
        assertThat(work.configError(config("id:long", "1\n", options))).contains(message);
    }
}
