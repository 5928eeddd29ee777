package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.bigquery.TableId;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.faults.Fault;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.upload.Uploads;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/// `jobs.insert`, `get` and `cancel`.
public final class JobRoutes {
    private static final String JOBS = "/bigquery/v2/projects/{}/jobs";

    private final Jobs jobs;
    private final Uploads uploads;
    private final Backend backend;

    public JobRoutes(Jobs jobs, Uploads uploads, Backend backend) {
        this.jobs = jobs;
        this.uploads = uploads;
        this.backend = backend;
    }

    public void addRoutes(Router router) {
        router.add("bigquery.jobs.insert", "POST " + JOBS, request -> Response.ok(insert(request, Optional.empty())));
        router.add("bigquery.jobs.insert", "POST /upload" + JOBS, this::upload, "uploadType");
        router.add(
                "bigquery.jobs.get",
                "GET " + JOBS + "/{}",
                request -> Response.ok(addressed(request).poll()),
                "location");
        router.add("bigquery.jobs.cancel", "POST " + JOBS + "/{}/cancel", this::cancel, "location");
    }

    /// The job does not exist until its last byte has come.
    private Response upload(Request request) throws IOException {
        backend.permissions().require("bigquery.jobs.create", "Project " + request.pathValue(0));
        if (!request.json().path("configuration").hasNonNull("load")) {
            throw ApiException.invalid("Only a load job takes uploaded data.");
        }
        return uploads.accept(request, content -> insert(request, Optional.of(content)));
    }

    private JsonNode insert(Request request, Optional<Blob> upload) throws IOException {
        String project = request.pathValue(0);
        backend.permissions().require("bigquery.jobs.create", "Project " + project);
        JsonNode reference = request.json().path("jobReference");
        if (!(request.json().get("configuration") instanceof ObjectNode configuration)
                || Stream.of("load", "copy", "query", "extract")
                                .filter(configuration::hasNonNull)
                                .count()
                        != 1) {
            throw ApiException.invalid("A job must have exactly one kind of configuration.");
        }
        String id = reference.path("jobId").asText("job_" + UUID.randomUUID());
        if (!id.matches("[A-Za-z0-9_-]{1,1024}")) {
            throw ApiException.invalid("Invalid job ID \"" + id + "\".");
        }
        if (!reference.path("projectId").asText(project).equals(project)) {
            throw ApiException.invalid("The job's project does not match the path.");
        }
        boolean dryRun = configuration.path("dryRun").asBoolean();
        if (dryRun && configuration.hasNonNull("query")) {
            return dryRun(project, reference.path("location").asText("US"), configuration);
        }
        if (dryRun || configuration.hasNonNull("query") || configuration.hasNonNull("extract")) {
            throw ApiException.violation("The stand-in runs only loads, copies and dry runs of queries.");
        }
        Work work = configuration.hasNonNull("load")
                ? new LoadWork(configuration.path("load"), upload, backend)
                : new CopyWork(configuration.path("copy"), backend);
        TableId table = work.destination().id();
        String location = backend.catalog().location(table);
        String asked = reference.path("location").asText(location);
        if (!asked.equalsIgnoreCase(location)) {
            throw ApiException.notFound(
                    "Not found: Dataset " + table.project() + ":" + table.dataset() + " in location " + asked);
        }
        work.destination().checkPermissions();
        return jobs.submit(new JobState.Key(project, location, id), configuration, work, request.attached(Fault.class));
    }

    /// The query is not looked at. Google has closed legacy SQL, the default, to projects that did not use it.
    private JsonNode dryRun(String project, String location, ObjectNode configuration) {
        if (configuration.at("/query/useLegacySql").asBoolean(true)) {
            throw ApiException.invalid("Legacy SQL is not available in this project.");
        }
        ObjectNode json = Json.object().put("kind", "bigquery#job");
        json.putObject("jobReference").put("projectId", project).put("location", location);
        json.set("configuration", configuration.deepCopy().put("jobType", "QUERY"));
        json.putObject("status").put("state", "DONE");
        json.putObject("statistics")
                .put("creationTime", Long.toString(backend.clock().millis()))
                .putObject("query")
                .put("totalBytesProcessed", "0");
        return json;
    }

    /// Without a location, only the two multi-regions are searched.
    private JobState addressed(Request request) {
        String project = request.pathValue(0);
        String id = request.pathValue(1);
        return request.query("location").map(List::of).orElse(List.of("US", "EU")).stream()
                .flatMap(location -> jobs.find(new JobState.Key(project, location, id)).stream())
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("Not found: Job " + project + ":" + id));
    }

    private Response cancel(Request request) {
        JobState job = addressed(request);
        ObjectNode answer = Json.object().put("kind", "bigquery#jobCancelResponse");
        answer.set("job", job.toJson());
        job.cancel();
        return Response.ok(answer);
    }
}
