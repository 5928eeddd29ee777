package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.api.gax.retrying.RetrySettings;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQueryOptions;
import com.google.cloud.storage.Storage;
import com.google.cloud.storage.StorageOptions;
import dev.millrace.testkit.google.auth.Identity;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.job.RecordedJob;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// A fresh stand-in with the bucket `bkt` and the dataset `d`, Google's clients for it, and plain HTTP for what those
/// would never send. JSON in these tests is written with single quotes.
abstract class StandInFixture {
    static final String PROJECT = "/bigquery/v2/projects/" + Identity.PROJECT;
    static final String TABLES = PROJECT + "/datasets/d/tables";
    static final String ID = "'schema':{'fields':[{'name':'id','type':'INTEGER'}]}";
    static final String NDJSON = "'sourceFormat':'NEWLINE_DELIMITED_JSON'";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final RetrySettings PROMPT = RetrySettings.newBuilder()
            .setMaxAttempts(4)
            .setInitialRetryDelayDuration(Duration.ofMillis(1))
            .setMaxRetryDelayDuration(Duration.ofMillis(1))
            .setTotalTimeoutDuration(Duration.ofSeconds(20))
            .build();

    @TempDir
    Path directory;

    GoogleStandIn google;
    BigQueryView tables;

    @BeforeEach
    void start() {
        google = GoogleStandIn.start(directory);
        tables = google.bigQuery();
        google.storage().createBucket("bkt");
        tables.createDataset("d");
    }

    @AfterEach
    void stop() {
        google.close();
    }

    ServiceAccountCredentials credentials() {
        try (InputStream key = Files.newInputStream(google.keyFile())) {
            return ServiceAccountCredentials.fromStream(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Storage storage() {
        return StorageOptions.http()
                .setHost(google.endpoint().toString())
                .setProjectId(google.project())
                .setCredentials(credentials())
                .setRetrySettings(PROMPT)
                .build()
                .getService();
    }

    BigQuery bigQuery() {
        return BigQueryOptions.newBuilder()
                .setHost(google.endpoint().toString())
                .setProjectId(google.project())
                .setCredentials(credentials())
                .setRetrySettings(PROMPT)
                .build()
                .getService();
    }

    static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    /// Sends a good token unless `headers`, which are names and values in turn, bring another.
    HttpResponse<String> send(String method, String target, byte[] body, String... headers) {
        var request = HttpRequest.newBuilder(google.endpoint().resolve(target))
                .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
                .header("Authorization", "Bearer " + google.accessToken());
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    HttpResponse<String> call(String method, String target, String body, String... headers) {
        return send(method, target, json(body).getBytes(UTF_8), headers);
    }

    JsonNode get(String target) {
        return Json.parse(call("GET", target, "").body());
    }

    static void assertRefused(HttpResponse<String> response, int status, String text) {
        assertThat(response.body()).contains(text);
        assertThat(response.statusCode()).isEqualTo(status);
    }

    static String table(String name) {
        return "{'projectId':'%s','datasetId':'d','tableId':'%s'}".formatted(Identity.PROJECT, name);
    }

    HttpResponse<String> insert(String kind, String destination, String members) {
        return call(
                "POST",
                PROJECT + "/jobs",
                "{'configuration':{'%s':{'destinationTable':%s,%s}}}".formatted(kind, table(destination), members));
    }

    RecordedJob run(String kind, String destination, String members) {
        HttpResponse<String> response = insert(kind, destination, members);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return tables.awaitJobs().getLast();
    }

    RecordedJob load(String destination, byte[] file, String members) {
        google.storage().put("bkt", "file", file);
        return run("load", destination, "'sourceUris':['gs://bkt/file']," + members);
    }

    RecordedJob loadJson(String destination, String rows, String members) {
        return load(destination, json(rows).getBytes(UTF_8), NDJSON + (members.isEmpty() ? "" : "," + members));
    }

    static void assertSucceeded(RecordedJob job) {
        assertThat(job.error()).isEmpty();
    }

    static void assertFailed(RecordedJob job, String reason, String text) {
        assertThat(job.error()).hasValueSatisfying(error -> {
            assertThat(error.message() + error.details()).contains(text);
            assertThat(error.reason()).isEqualTo(reason);
        });
    }

    void assertRows(String table, String... rows) {
        assertThat(tables.rows("d", table))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(rows).map(StandInFixture::json).toList());
    }

    static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
