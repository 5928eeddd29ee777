package dev.millrace.embulk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.millrace.testkit.Minio;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class S3Test extends WorkspaceTest {
    private static final String KEYS =
            "access_key_id: " + Minio.ACCESS_KEY + ", secret_access_key: " + Minio.SECRET_KEY;

    private final Minio minio = Minio.shared();
    private final String bucket = minio.newBucket();

    private String reach() {
        return "type: s3, bucket: " + bucket + ", endpoint: '" + minio.endpoint() + "', region: " + Minio.REGION;
    }

    private String in(String options) {
        return "in: {" + reach() + ", parser: {type: csv, " + columns("a:string") + "}, " + options + "}\n";
    }

    private void putKeys(String... keys) {
        for (String key : keys) {
            minio.put(bucket, key, (key + "\n").getBytes(UTF_8));
        }
    }

    private List<String> keysRead(String options) {
        return work.run(in(KEYS + ", " + options) + "out: {type: null}").inputs().stream()
                .map(input -> input.name().replace("s3://" + bucket + "/", ""))
                .toList();
    }

    @Test
    void choosesObjectsByTheListingOptions() {
        putKeys("d/a.csv", "d/a.csv.bak", "d/b.txt", "d/x/c.csv", "e");
        minio.put(bucket, "d/empty.csv", new byte[0]);

        assertThat(keysRead("path_prefix: d/")).containsExactly("d/a.csv", "d/a.csv.bak", "d/b.txt", "d/x/c.csv");
        assertThat(keysRead("path_prefix: ''")).hasSize(5);
        assertThat(keysRead("path: d/a.csv, path_prefix: e")).containsExactly("d/a.csv");
        assertThat(keysRead("path_prefix: d, path_match_pattern: '\\.csv$'")).containsExactly("d/a.csv", "d/x/c.csv");
        assertThat(keysRead("path_prefix: d, total_file_count_limit: 1")).containsExactly("d/a.csv");
        assertThat(keysRead("path_prefix: d, last_path: d/a.csv, incremental: false, total_file_count_limit: 2"))
                .containsExactly("d/a.csv.bak", "d/b.txt");
        assertThat(keysRead("path_prefix: e, last_path: f, use_modified_time: true, "
                        + "last_modified_time: 2001-01-01T00:00:00.000Z"))
                .containsExactly("e");
    }

    @Test
    void noObjectIsAnErrorUnlessTheRunIsIncremental() {
        putKeys("a");
        assertThat(work.jobError(in(KEYS + ", path_prefix: b") + TO_JSON))
                .isEqualTo("no object with content starts with s3://" + bucket + "/b");
        assertThat(work.jobError(in(KEYS + ", path: b") + TO_JSON)).endsWith("/b does not exist");
        assertThat(keysRead("path_prefix: a, last_path: a")).isEmpty();
        assertThat(keysRead("path_prefix: a, use_modified_time: true, last_modified_time: 2999-01-01T00:00:00.000Z"))
                .isEmpty();
    }

    @Test
    void aDiffLoadsEachObjectOnceAlsoUnderALimit() {
        String job = in(KEYS + ", path_prefix: d/, total_file_count_limit: 2") + "out: {type: null}";
        String root = "s3://" + bucket + "/";
        putKeys("d/m", "d/n", "d/o");
        assertThat(work.runWithDiff(job)).containsExactly(root + "d/m", root + "d/n");
        putKeys("d/a", "d/b", "d/c");

        assertThat(work.runWithDiff(job)).containsExactly(root + "d/a", root + "d/b");
        assertThat(work.runWithDiff(job)).containsExactly(root + "d/c", root + "d/o");
        assertThat(work.runWithDiff(job)).isEmpty();
        assertThat(work.text("diff.yml")).contains("last_path: d/o\n");
    }

    @Test
    void incrementalFalseRecordsNothing() {
        String job = in(KEYS + ", path_prefix: a, incremental: false") + "out: {type: null}";
        putKeys("a");
        work.runWithDiff(job);

        assertThat(work.runWithDiff(job)).hasSize(1);
        assertThat(work.text("diff.yml")).isEqualTo("in: {}\nout: {}\n");
    }

    @Test
    void smallObjectsShareATaskAndItsOutput() {
        putKeys("in/a", "in/b", "in/c");
        work.run(in(KEYS + ", path_prefix: in/, min_task_size: 10") + "out: {" + reach() + ", " + KEYS
                + ", path_prefix: out, file_ext: .csv, tmp_path: /unused, formatter: {type: csv}}");

        Map<String, String> written = minio.keys(bucket).stream()
                .filter(key -> key.startsWith("out"))
                .collect(Collectors.toMap(key -> key, key -> new String(minio.get(bucket, key), UTF_8)));
        assertThat(written)
                .containsOnly(
                        entry("out.000.00.csv", "a\r\nin/a\r\nin/b\r\n"), entry("out.001.00.csv", "a\r\nin/c\r\n"));
    }

    @Test
    void aWrongKeyFailsWithoutBeingShown() {
        assertThat(work.jobError(
                        in("path_prefix: a, access_key_id: " + Minio.ACCESS_KEY + ", secret_access_key: hunter2")
                                + TO_JSON))
                .contains(bucket)
                .doesNotContain("hunter2");
    }

    @Test
    void aConfigWithoutKeysOrEndpointTakesThemFromTheEnvironment() throws IOException, InterruptedException {
        Path config = work.config("""
                exec: {min_output_tasks: 1, max_threads: 1}
                in: {type: random, rows: 3000, schema: {n: integer, s: string}}
                filters: [{type: speedometer}]
                out:
                  type: s3
                  bucket: %s
                  path_prefix: made
                  sequence_format: ''
                  file_ext: .csv.gz
                  formatter: {type: csv, quote_policy: ALL}
                  encoders: [{type: gzip}]
                """.formatted(bucket));

        ChildJvm.run(config, minio.environment());

        assertThat(minio.keys(bucket)).containsExactly("made.csv.gz");
        try (var gzip = new GZIPInputStream(new ByteArrayInputStream(minio.get(bucket, "made.csv.gz")))) {
            assertThat(new String(gzip.readAllBytes(), UTF_8).lines().skip(1))
                    .hasSize(3000)
                    .allMatch(row -> row.matches("\"\\d{1,4}\",\"[\\w-]{43}\""));
        }
    }

    @Test
    void readsKeysFromAProfile() {
        putKeys("a");
        work.write(
                "keys",
                "[loader]\naws_access_key_id=" + Minio.ACCESS_KEY + "\naws_secret_access_key=" + Minio.SECRET_KEY
                        + "\n");
        work.run(in("path: a, auth_method: profile, profile_file: $DIR/keys, profile_name: loader") + TO_JSON);
        assertThat(work.text("out/rows")).isEqualTo("{\"a\":\"a\"}\n");
    }
}
