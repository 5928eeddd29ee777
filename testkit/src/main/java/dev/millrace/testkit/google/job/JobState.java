package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.auth.Identity;
import dev.millrace.testkit.google.bigquery.Rows;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.load.FileLoader;
import dev.millrace.testkit.google.load.SourceFile;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// One job's progress and figures.
final class JobState {
    /// Job IDs are unique within a project and a location.
    record Key(String project, String location, String id) {
        @Override
        public String toString() {
            return project + ":" + location + "." + id;
        }
    }

    private final Key key;
    private final String kind;
    private final ObjectNode configuration;
    private final InstantSource clock;
    private final Instant created;
    private final Instant deadline;
    private final boolean cancellable;
    private final Duration cpuAtCreation = StatsRoute.processCpu();
    private final ObjectNode statistics = Json.object();
    private String state = "PENDING";
    private boolean polled;
    private boolean cancelled;
    private boolean released;
    private Optional<RecordedJob.Failure> failure = Optional.empty();
    private List<String> skipped = List.of();
    private List<SourceFile> files = List.of();
    private List<Long> splitUnits = List.of();
    private long outputRows;

    JobState(
            Key key,
            String kind,
            ObjectNode configuration,
            InstantSource clock,
            Duration longest,
            boolean cancellable) {
        this.cancellable = cancellable;
        this.key = key;
        this.kind = kind;
        this.configuration = configuration.deepCopy().put("jobType", kind.toUpperCase(Locale.ROOT));
        this.clock = clock;
        this.created = clock.instant();
        this.deadline = created.plusMillis(
                Math.min(longest.toMillis(), configuration.path("jobTimeoutMs").asLong(Long.MAX_VALUE)));
        statistics.put("creationTime", Long.toString(created.toEpochMilli()));
    }

    Key key() {
        return key;
    }

    synchronized void start() {
        state = "RUNNING";
        statistics.put("startTime", Long.toString(clock.millis()));
    }

    synchronized void hold() throws InterruptedException {
        while (!released && !cancelled) {
            wait();
        }
    }

    synchronized void release() {
        released = true;
        notifyAll();
    }

    synchronized void cancel() {
        cancelled = true;
        notifyAll();
    }

    synchronized void checkNotStopped() {
        if (cancelled && cancellable) {
            throw new ApiException(400, "stopped", "Job execution was cancelled: User requested cancellation");
        }
        if (clock.instant().isAfter(deadline)) {
            throw new ApiException(400, "timeout", "Job execution was cancelled: Job timed out");
        }
    }

    synchronized void found(List<SourceFile> sources) {
        files = sources;
        statistics
                .withObjectProperty(kind)
                .put("inputFiles", Integer.toString(files.size()))
                .put("inputFileBytes", Long.toString(sourceBytes()));
    }

    private long sourceBytes() {
        return files.stream().mapToLong(file -> file.content().size()).sum();
    }

    synchronized void split(List<Long> units) {
        splitUnits = List.copyOf(units);
    }

    synchronized void loaded(FileLoader.Loaded result) {
        outputRows = result.rows().count();
        skipped = result.skipped();
        statistics
                .withObjectProperty(kind)
                .put("outputRows", Long.toString(outputRows))
                .put("outputBytes", Long.toString(result.rows().bytes()))
                .put("badRecords", Long.toString(result.badRecords()));
    }

    synchronized void copied(Rows rows) {
        outputRows = rows.count();
        statistics
                .withObjectProperty(kind)
                .put("copiedRows", Long.toString(outputRows))
                .put("copiedLogicalBytes", Long.toString(rows.bytes()));
    }

    synchronized void finish(Optional<ApiException> error) {
        failure = error.map(e -> new RecordedJob.Failure(e.reason(), e.getMessage(), e.details()));
        state = "DONE";
        statistics.put("endTime", Long.toString(clock.millis()));
        notifyAll();
    }

    synchronized boolean isDone() {
        return state.equals("DONE");
    }

    synchronized void awaitDone() throws InterruptedException {
        while (!isDone()) {
            wait();
        }
    }

    /// The first poll finds the job `RUNNING` however fast it was, so that no client gets by without a loop.
    synchronized ObjectNode poll() {
        boolean first = !polled;
        polled = true;
        return toJson(first ? "RUNNING" : state);
    }

    synchronized ObjectNode toJson() {
        return toJson(state);
    }

    private ObjectNode toJson(String shown) {
        ObjectNode json = Json.object()
                .put("kind", "bigquery#job")
                .put("id", key.toString())
                .put("user_email", Identity.EMAIL);
        json.putObject("jobReference")
                .put("projectId", key.project)
                .put("jobId", key.id)
                .put("location", key.location);
        json.set("configuration", configuration);
        ObjectNode status = json.putObject("status").put("state", shown);
        if (!shown.equals("DONE")) {
            return json.set("statistics", Json.copy(statistics, Json.object(), "creationTime", "startTime"));
        }
        failure.ifPresent(error -> {
            status.set("errorResult", addError(status, error.reason(), error.message()));
            error.details().forEach(detail -> addError(status, error.reason(), detail));
        });
        skipped.forEach(message -> addError(status, "invalid", message));
        return json.set("statistics", statistics.deepCopy());
    }

    private static ObjectNode addError(ObjectNode status, String reason, String message) {
        return status.withArrayProperty("errors")
                .addObject()
                .put("reason", reason)
                .put("message", message);
    }

    synchronized RecordedJob snapshot() {
        return new RecordedJob(
                key.id,
                kind,
                key.location,
                state,
                configuration.path(kind).deepCopy(),
                failure,
                files.stream().map(SourceFile::uri).toList(),
                sourceBytes(),
                splitUnits,
                outputRows,
                created,
                cpuAtCreation);
    }
}
