package dev.millrace.bench.google;

import static dev.millrace.bench.google.StandInProcess.BUCKET;
import static dev.millrace.bench.google.StandInProcess.DATASET;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.bench.host.RunFailure;
import dev.millrace.bench.shape.Column;
import dev.millrace.testkit.google.http.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/// The calls that the benchmark itself makes to the stand-in's bucket and dataset.
public final class StandInClient {
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private static final Duration CALL_LIMIT = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final String OBJECTS = "/storage/v1/b/" + BUCKET + "/o";

    private final URI endpoint;
    private final ServiceAccount account;
    private final String jobs;
    private final String tables;

    StandInClient(URI endpoint, ServiceAccount account) {
        this.endpoint = endpoint;
        this.account = account;
        String project = "/bigquery/v2/projects/" + account.project();
        this.jobs = project + "/jobs";
        this.tables = project + "/datasets/" + DATASET + "/tables";
    }

    public StandInStats stats() throws IOException, InterruptedException, RunFailure {
        return StandInStats.of(send(request("/stand-in/stats")));
    }

    /// As millrace takes it.
    public String location(String table) {
        return "bigquery://" + account.project() + "/" + DATASET + "/" + table;
    }

    /// The command with which curl uploads a file unchanged, in one request.
    public List<String> uploadCommand(Path file, String object) throws IOException, InterruptedException, RunFailure {
        return List.of(
                "curl",
                "--disable",
                "--no-progress-meter",
                "--fail",
                "--request",
                "POST",
                "--header",
                "Authorization: " + authorization(),
                "--header",
                "Content-Type: application/octet-stream",
                "--upload-file",
                file.toString(),
                endpoint + "/upload" + OBJECTS + "?uploadType=media&name=" + escape(object));
    }

    /// Loads an NDJSON object into a new table, and waits for the job.
    public void load(String object, String table, List<Column> columns)
            throws IOException, InterruptedException, RunFailure {
        JsonNode job = send(authorized(jobs)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(loadJob(object, table, columns).toString())));
        String poll = "%s/%s?location=%s"
                .formatted(
                        jobs,
                        job.at("/jobReference/jobId").asText(),
                        job.at("/jobReference/location").asText());
        while (!job.at("/status/state").asText().equals("DONE")) {
            Thread.sleep(POLL_INTERVAL);
            job = send(authorized(poll));
        }
        if (job.path("status").has("errorResult")) {
            throw new RunFailure("the load failed: " + job.at("/status/errorResult"));
        }
    }

    private JsonNode loadJob(String object, String table, List<Column> columns) {
        ObjectNode job = Json.object();
        ObjectNode load =
                job.putObject("configuration").putObject("load").put("sourceFormat", "NEWLINE_DELIMITED_JSON");
        load.putArray("sourceUris").add("gs://" + BUCKET + "/" + object);
        load.putObject("destinationTable")
                .put("projectId", account.project())
                .put("datasetId", DATASET)
                .put("tableId", table);
        ArrayNode fields = load.putObject("schema").putArray("fields");
        columns.forEach(column -> fields.addObject().put("name", column.name()).put("type", typeOf(column)));
        return job;
    }

    private static String typeOf(Column column) {
        return switch (column.type()) {
            case INT64 -> "INTEGER";
            case TEXT -> "STRING";
            default -> throw new IllegalArgumentException("no BigQuery type is set for " + column.declaration());
        };
    }

    /// The first page of names.
    public List<String> objects() throws IOException, InterruptedException, RunFailure {
        return send(authorized(OBJECTS)).findValuesAsText("name");
    }

    /// The first page of names.
    public List<String> tables() throws IOException, InterruptedException, RunFailure {
        return send(authorized(tables)).findValuesAsText("tableId");
    }

    public void deleteObject(String object) throws IOException, InterruptedException, RunFailure {
        send(authorized(OBJECTS + "/" + escape(object)).DELETE());
    }

    /// Deletes every object and table.
    public void clear() throws IOException, InterruptedException, RunFailure {
        for (List<String> page = objects(); !page.isEmpty(); page = objects()) {
            for (String object : page) {
                deleteObject(object);
            }
        }
        for (String table : tables()) {
            send(authorized(tables + "/" + escape(table)).DELETE());
        }
    }

    private HttpRequest.Builder authorized(String path) throws IOException, InterruptedException, RunFailure {
        return request(path).header("Authorization", authorization());
    }

    /// A new token each time, as a benchmark may outlast one.
    private String authorization() throws IOException, InterruptedException, RunFailure {
        JsonNode answer = send(request("/token")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(account.grant())));
        return "Bearer " + answer.required("access_token").asText();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(endpoint.resolve(path)).timeout(CALL_LIMIT);
    }

    private static JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException, RunFailure {
        HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new RunFailure("the stand-in refused " + response.request() + ": " + response.body());
        }
        return Json.MAPPER.readTree(response.body());
    }

    private static String escape(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }
}
