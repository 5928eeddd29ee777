package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import java.time.Duration;

/// `GET /stand-in/stats`, from which a benchmark learns what the stand-in itself cost. It needs no token.
///
/// The answer has `cpuSeconds` and, once there is one, `latestLoad`: its `id`, `state`, `createdEpochMillis`,
/// `cpuSecondsAtCreation`, `files`, `bytes`, `rows`, `splitUnits` (a count) and `largestSplitUnitBytes`.
public final class StatsRoute {
    private final Jobs jobs;

    public StatsRoute(Jobs jobs) {
        this.jobs = jobs;
    }

    static Duration processCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }

    public void addRoutes(Router router) {
        router.add("stats", "GET /stand-in/stats", _ -> Response.ok(stats()));
    }

    private JsonNode stats() {
        ObjectNode stats = Json.object().put("cpuSeconds", processCpu().toMillis() / 1000.0);
        jobs.recorded().reversed().stream()
                .filter(job -> job.kind().equals("load"))
                .findFirst()
                .ifPresent(job -> stats.putObject("latestLoad")
                        .put("id", job.id())
                        .put("state", job.state())
                        .put("createdEpochMillis", job.created().toEpochMilli())
                        .put("cpuSecondsAtCreation", job.cpuAtCreation().toMillis() / 1000.0)
                        .put("files", job.sourceFiles().size())
                        .put("bytes", job.sourceBytes())
                        .put("rows", job.outputRows())
                        .put("splitUnits", job.splitUnits().size())
                        .put("largestSplitUnitBytes", job.largestSplitUnit()));
        return stats;
    }
}
