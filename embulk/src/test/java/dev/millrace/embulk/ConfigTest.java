package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Resources;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest extends WorkspaceTest {
    private static final String RANDOM = "in: {type: random, rows: 1, schema: {id: primary_key}}\n";
    private static final String DISCARD = "out: {type: null}\n";

    @Test
    void anUnknownKeyIsRefusedWithItsPlaceAndTheNearestKey() {
        String error = work.configError("""
                in:
                  type: file
                  path_prefix: a
                  parser:
                    type: csv
                    columns:
                    - {name: a, type: long}
                    - {name: b, type: timestamp, timezome: UTC}
                """ + DISCARD);
        assertThat(error)
                .isEqualTo("job.yml, line 8: in.parser.columns[1].timezome: unknown key; did you mean 'timezone'?");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of("", "job.yml is empty"),
                Arguments.of("- a", "job.yml, line 1: expected keys with values"),
                Arguments.of(RANDOM, "job.yml, line 1: 'out' is required"),
                Arguments.of(RANDOM + DISCARD + "filter: []", "line 3: filter: unknown key; did you mean 'filters'?"),
                Arguments.of(RANDOM + DISCARD + "exce: &e {}", "line 3: exce: unknown key; did you mean 'exec'?"),
                Arguments.of(RANDOM + DISCARD + RANDOM, "line 3: in: the key is given twice, first on line 1"),
                Arguments.of(
                        "in: {type: file, path_prefx: a}", "in.path_prefx: unknown key; did you mean 'path_prefix'?"),
                Arguments.of("in: {type: file, path_prefix: }", "in.path_prefix: needs a value"),
                Arguments.of("in: {type: file, path_prefix: null}", "needs a value; quote 'null' if you mean the text"),
                Arguments.of("in: {type: file, path_prefix: \"\\0\"}", "in.path_prefix: not a valid path"),
                Arguments.of("in: {type: file, path_prefix: [a]}", "in.path_prefix: expected a single value"),
                Arguments.of(
                        "in: {type: mysql}",
                        "in.type: 'mysql' is not a supported input plugin; the supported ones are file, gcs, "
                                + "random, s3"),
                Arguments.of(
                        RANDOM + "out: {type: stdot}",
                        "are bigquery, clickhouse, file, gcs, null, s3, stdout; did you mean 'stdout'?"),
                Arguments.of(RANDOM + "filters: [{type: x}]", "filters[0].type: 'x' is not a supported filter plugin"),
                Arguments.of(RANDOM + "filters: {type: x}", "line 2: filters: expected a list"),
                Arguments.of(RANDOM + "out: {type: stdout, prints_column_names: 2}", "expected true or false, not '2'"),
                Arguments.of(RANDOM + "out: {type: stdout, timezone: Asia/Tokio}", "did you mean 'Asia/Tokyo'?"),
                Arguments.of("exec: {max_threads: 0}", "exec.max_threads: expected a whole number from 1 to"),
                Arguments.of("exec: {max_threads: 1.5}", "not '1.5'"),
                Arguments.of("exec: {type: mapreduce}", "exec.type: expected one of local, not 'mapreduce'"),
                Arguments.of("in: {<<: 1}", "only maps can be merged"),
                Arguments.of("in: &in {<<: *in}", "in: 'type' is required"),
                Arguments.of(
                        "in:\n  type: 'file\n  path_prefix: a\n",
                        "line 2, column 9: not valid YAML; a quote is not closed"),
                Arguments.of("in:\n\ttype: file", "line 2, column 1: not valid YAML; indent with spaces"),
                Arguments.of("in: a\nout: \u0001", "line 2: not valid YAML; it holds a control character"),
                Arguments.of(RANDOM + "---\n" + DISCARD, "a config is one document"),
                Arguments.of("in: " + "[".repeat(20_000), "not valid YAML"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("faults")
    void explainsEachFault(String yaml, String message) {
        assertThat(work.configError(yaml)).startsWith("job.yml").contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "secret_access_key: *hunter2", "secret_access_key: !hunter2", "secret_access_key: !hunter2!x y",
                        "secret_access_key: @hunter2",
                "secret_access_key: \"hunter2", "secret_access_key: \"\\xhunter2\"", "secret_access_key: hunter2: x",
                        "secret_access_key: [hunter2]",
                "secret_access_key: {hunter2}", "secret_access_key:hunter2", "secret_acess_key: hunter2",
                        "session_token: hunter2",
                "secret_access_key: |hunter2", "secret_access_key: a\n  encoders: []\n  endpoint: a\n    hunter2",
                        "auth_method: basic\n    secret_access_key hunter2", "endpoint: 'http://me:hunter2@127.0.0.1'",
                "secret_access_key: a\n  http_proxy: {host: a, password:hunter2}",
                        "secret_access_key: a\n  http_proxy: {host: a, password: a,hunter2}"
            })
    void noErrorShowsASecret(String line) {
        String yaml = RANDOM + """
                out:
                  type: s3
                  bucket: b
                  access_key_id: id
                  %s
                  path_prefix: p
                  file_ext: e
                  formatter: {type: csv}
                """.formatted(line);
        assertThatThrownBy(() -> work.load(yaml))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("job.yml, line ")
                .hasMessageNotContaining("hun")
                .hasNoCause();
    }

    @Test
    void scalarsTakeTheTypeOfTheirOption() {
        work.write("in.csv", "x\n".repeat(10) + "no,2020-01-02,010, a \n");
        work.run(fromCsv("skip_header_lines: 010, trim_if_not_quoted: yes, null_string: 2020-01-02, "
                        + columns("no:string null:string 010:string 1.0:string"))
                + TO_JSON);
        assertThat(work.text("out/rows")).isEqualTo("{\"no\":\"no\",\"null\":null,\"010\":\"010\",\"1.0\":\"a\"}\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "'null'", "\"null\""})
    void theNullOutputNeedsNoQuotes(String type) {
        assertThat(work.run(RANDOM + "out: {type: " + type + "}").rowsWritten()).isOne();
    }

    @Test
    void aBareNullInCapitalsIsUnsetWithAWarning() {
        work.write("in.csv", "NULL\n");
        work.run(fromCsv("null_string: NULL, " + columns("a:string")) + TO_JSON);
        assertThat(work.text("out/rows")).isEqualTo("{\"a\":\"NULL\"}\n");
        assertThat(work.warnings()).singleElement().asString().contains("in.parser.null_string", "quote it");
    }

    @Test
    void ownKeysBeatMergedOnesAndEarlierMergesBeatLaterOnes() {
        work.run("""
                s3:
                  small: &small {type: random, rows: 1, threads: 2}
                  large: &large {<<: *small, threads: 9, schema: {id: &key primary_key, again: *key}}
                in:
                  rows: 2
                  <<: [*small, *large]
                """ + TO_JSON);
        assertThat(work.text("out/rows")).isEqualTo("{\"id\":0,\"again\":0}\n{\"id\":1,\"again\":1}\n".repeat(2));
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheFirstKey() {
        assertThat(work.run("\uFEFF" + RANDOM + DISCARD).rowsRead()).isOne();
    }

    @Test
    void refusesUnreadableFiles() {
        assertThatThrownBy(() -> EmbulkConfig.load(work.path("none.yml"), Map.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageEndingWith("none.yml: no such file or directory");
        assertThatThrownBy(() -> EmbulkConfig.load(work.write("latin.yml", "in: é".getBytes(ISO_8859_1)), Map.of()))
                .isInstanceOf(UsageException.class)
                .hasMessageEndingWith("latin.yml is not UTF-8 text");
    }

    @Test
    void maxThreadsOnlyLowersTheWorkersAndTheConfigBeatsTheProperty() {
        Resources four = Resources.defaults().withThreads(4);
        assertThat(work.load(RANDOM + DISCARD).resources(four)).isEqualTo(four);
        work.setProperty("max_threads", "2");
        assertThat(work.load(RANDOM + DISCARD).resources(four).threads()).isEqualTo(2);
        assertThat(work.load(RANDOM + DISCARD + "exec: {max_threads: 64}").resources(four))
                .isEqualTo(four);
    }

    @Test
    void acceptsEmbulksOtherSettingsAndNoOthers() {
        work.setProperty("page_size", "512KB");
        work.setProperty("jruby", "file:///jruby.jar");
        assertThat(work.run(RANDOM + DISCARD + "exec: {guess_plugins: [csv], preview_sample_rows: 3}")
                        .rowsRead())
                .isOne();
        work.setProperty("min_output_tasks", "many");
        assertThat(work.configError(RANDOM + DISCARD)).startsWith("-X min_output_tasks: expected a whole number");
        work.setProperty("max_thread", "1");
        assertThat(work.configError(RANDOM + DISCARD)).endsWith("'max_thread'; did you mean 'max_threads'?");
    }
}
