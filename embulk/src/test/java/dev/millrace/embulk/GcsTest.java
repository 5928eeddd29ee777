package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GcsTest extends GoogleTest {
    private String from(String options) {
        return "in: {type: gcs, bucket: lake, " + options + ", parser: {type: csv, " + columns("id:long") + "}}\n";
    }

    @BeforeEach
    void givenObjects() {
        Map.of("a/1.csv", "1\n", "a/2.csv", "2\n", "a/3.txt", "3\n", "a/empty", "", "b/4.csv", "4\n")
                .forEach((name, text) -> google.storage().put("lake", name, text));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "path_prefix: a/ | 123",
                "path_prefix: a/, last_path: a/1.csv | 23",
                "paths: [b/4.csv, a/1.csv] | 41",
                "path_prefix: '', path_match_pattern: csv$, total_file_count_limit: 2 | 12"
            })
    void selectsObjects(String options, String ids) {
        work.run(from(key + ", " + options) + TO_JSON);
        assertThat(work.text("out/rows").replaceAll("\\D", "")).isEqualTo(ids);
    }

    @Test
    void aDiffLetsALateObjectIn() {
        String job = from(key + ", path_prefix: a/") + TO_JSON;
        work.runWithDiff(job);
        google.storage().put("lake", "a/0.csv", "0\n");

        assertThat(work.runWithDiff(job)).containsExactly("gs://lake/a/0.csv");
        assertThat(work.runWithDiff(job)).isEmpty();
    }

    @Test
    void aFailedListingIsAnError() {
        google.permissions().deny("storage.objects.list");
        assertThat(work.jobError(from(key + ", path_prefix: a/") + TO_JSON)).startsWith("cannot list gs://lake/a/");
    }

    @Test
    void writesNumberedObjects() throws IOException {
        String inline = "auth_method: json_key, json_keyfile: {content: '"
                + Files.readString(google.keyFile()).replace('\n', ' ') + "'}";
        work.run(from(inline + ", path_prefix: b/") + "out: {type: gcs, bucket: lake, " + key
                + ", path_prefix: ./out/x, file_ext: .csv, content_type: text/csv, formatter: {type: csv}}");
        assertThat(google.storage().get("lake", "out/x.000.00.csv")).asString().isEqualTo("id\r\n4\r\n");
        assertThat(google.storage()
                        .object("lake", "out/x.000.00.csv")
                        .get("contentType")
                        .asText())
                .isEqualTo("text/csv");
    }

    @Test
    void aKeyInPlaceOfItsPathIsNotShown() {
        assertThat(work.configError(
                        from("auth_method: json_key, json_keyfile: '{\"private_key\": \"hush\"}', path_prefix: a")
                                + TO_JSON))
                .contains("{content: TEXT}")
                .doesNotContain("hush");
    }

    @Test
    void theUsualMethodNeedsAP12Key() {
        assertThat(work.configError(from("path_prefix: a") + TO_JSON))
                .contains("'p12_keyfile' is required", "auth_method: json_key");
        work.write("key.p12", "no key");
        assertThatThrownBy(() ->
                        work.run(from("path_prefix: a, service_account_email: a, p12_keyfile: $DIR/key.p12") + TO_JSON))
                .hasMessageContaining("not a service account's P12 file");
    }
}
