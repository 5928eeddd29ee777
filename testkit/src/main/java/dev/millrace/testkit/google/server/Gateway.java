package dev.millrace.testkit.google.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.auth.Tokens;
import dev.millrace.testkit.google.discovery.Discovery;
import dev.millrace.testkit.google.faults.Saboteur;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.FieldMask;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Route;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.http.Violations;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Takes each request through faults, routing, authentication and validation, and records it.
public final class Gateway implements Route.Handler {
    private final Router router;
    private final Saboteur saboteur;
    private final Tokens tokens;
    private final Discovery discovery;
    private final Violations violations;
    private final Throttle throttle;
    private final Queue<RecordedRequest> requests = new ConcurrentLinkedQueue<>();

    public Gateway(
            Router router,
            Saboteur saboteur,
            Tokens tokens,
            Discovery discovery,
            Violations violations,
            Limits limits,
            InstantSource clock) {
        this.router = router;
        this.saboteur = saboteur;
        this.tokens = tokens;
        this.discovery = discovery;
        this.violations = violations;
        this.throttle = new Throttle(limits, clock);
    }

    public List<RecordedRequest> requests() {
        return List.copyOf(requests);
    }

    @Override
    public Response handle(Request request) throws IOException {
        Map<String, String> headers = request.headers();
        int status = 0;
        try {
            Response response = guarded(request, _ -> saboteur.handle(request, _ -> guarded(request, this::dispatch)));
            status = response.status();
            return response;
        } finally {
            requests.add(new RecordedRequest(request.method(), request.path(), request.query(), headers, status));
        }
    }

    private Response guarded(Request request, Route.Handler handler) throws IOException {
        try {
            return handler.handle(request);
        } catch (ApiException e) {
            if (e.isViolation()) {
                violations.add(request + ": " + e.getMessage());
            }
            return e.response();
        } catch (RuntimeException e) {
            violations.add(request + ": the stand-in failed with " + e);
            return new ApiException(500, "internalError", e.toString()).response();
        }
    }

    private Response dispatch(Request request) throws IOException {
        Route route = router.find(request);
        if (needsToken(route)) {
            tokens.authenticate(request);
        }
        discovery.checkRequest(route, request);
        Optional<FieldMask> mask = request.query("fields").map(FieldMask::parse);
        Response response = throttle.handle(route, request);
        JsonNode json = response.json();
        if (json == null || response.status() != 200) {
            return response;
        }
        discovery.checkResponse(route, json);
        return mask.map(fields -> Response.ok(fields.apply(json))).orElse(response);
    }

    /// An upload session's URI is a credential in itself, and a batch's calls are checked one by one.
    private static boolean needsToken(Route route) {
        return route.id().startsWith("storage.") || route.id().startsWith("bigquery.");
    }
}
