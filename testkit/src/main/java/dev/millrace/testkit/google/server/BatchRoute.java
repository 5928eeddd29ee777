package dev.millrace.testkit.google.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Multipart;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Route;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.Map;
import java.util.Optional;

/// Cloud Storage's batches: several calls in one `multipart/mixed` request.
public final class BatchRoute {
    private static final String BOUNDARY = "batch_stand_in";

    private record Call(String id, Request request) {}

    private final Route.Handler gateway;
    private final Limits limits;

    public BatchRoute(Route.Handler gateway, Limits limits) {
        this.gateway = gateway;
        this.limits = limits;
    }

    public void addRoutes(Router router) {
        router.add("batch", "POST /batch/storage/v1", this::handle);
    }

    private Response handle(Request batch) throws IOException {
        var calls = new ArrayList<Call>();
        Multipart parts = Multipart.of(batch, "multipart/mixed");
        for (Optional<Multipart.Part> part = parts.next(); part.isPresent(); part = parts.next()) {
            calls.add(read(part.get(), batch));
        }
        limits.check(Limit.BATCH_CALLS, calls.size(), "calls in a batch");
        var text = new StringBuilder();
        for (Call call : calls) {
            Response response = gateway.handle(call.request());
            text.append("--" + BOUNDARY + "\r\nContent-Type: application/http\r\n")
                    .append("Content-ID: <response-" + call.id() + ">\r\n\r\n")
                    .append("HTTP/1.1 " + response.status() + " Status\r\n");
            response.headers().forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
            try (InputStream body = response.body().open()) {
                text.append("Content-Length: " + response.length() + "\r\n\r\n")
                        .append(new String(body.readAllBytes(), UTF_8))
                        .append("\r\n");
            }
        }
        return Response.text(200, "multipart/mixed; boundary=" + BOUNDARY, text + "--" + BOUNDARY + "--\r\n");
    }

    private static Call read(Multipart.Part part, Request batch) throws IOException {
        String[] line = Multipart.line(part.content()).split(" ", -1);
        if (line.length < 2 || !URI.create(line[1]).getPath().startsWith("/storage/v1/")) {
            throw ApiException.invalid("A batch takes only calls under /storage/v1.");
        }
        Map<String, String> headers = Multipart.headers(part.content());
        batch.header("Authorization").ifPresent(token -> headers.putIfAbsent("Authorization", token));
        var body = new ByteArrayInputStream(part.content().readAllBytes());
        return new Call(
                part.headers().getOrDefault("Content-ID", "").replaceAll("[<>]", ""),
                new Request(line[0], URI.create(line[1]), headers, body));
    }
}
