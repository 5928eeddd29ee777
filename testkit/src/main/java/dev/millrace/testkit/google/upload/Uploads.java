package dev.millrace.testkit.google.upload;

import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.disk.Spool;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/// Takes uploads of each `uploadType`, and keeps the sessions of resumable ones.
public final class Uploads {
    /// The route ID of requests to a session's URI, which the discovery documents do not describe.
    private static final String SESSION_ROUTE = "upload.session";

    private final URI endpoint;
    private final Disk disk;
    private final Limits limits;
    private final InstantSource clock;
    private final Map<String, UploadSession> sessions = new ConcurrentHashMap<>();

    public Uploads(URI endpoint, Disk disk, Limits limits, InstantSource clock) {
        this.endpoint = endpoint;
        this.disk = disk;
        this.limits = limits;
        this.clock = clock;
    }

    public void addRoutes(Router router) {
        String path = "/upload/(?:storage/v1/b/[^/]+/o|bigquery/v2/projects/[^/]+/jobs)";
        String[] parameters = {"uploadType", "upload_id", "name"};
        router.add(SESSION_ROUTE, "PUT " + path, request -> session(request).put(request), parameters);
        router.add(SESSION_ROUTE, "DELETE " + path, request -> session(request).cancel(), parameters);
    }

    /// Answers the request that starts an upload.
    public Response accept(Request request, Receiver receiver) throws IOException {
        return switch (request.query("uploadType").orElse("")) {
            case "media", "multipart" -> receiver.finish(request, Spool.store(request.media(), disk));
            case "resumable" -> open(request, receiver);
            default -> throw ApiException.invalid("uploadType must be media, multipart or resumable.");
        };
    }

    private Response open(Request request, Receiver receiver) throws IOException {
        String id = UUID.randomUUID().toString();
        Instant expiry = clock.instant().plusSeconds(limits.get(Limit.UPLOAD_SESSION_SECONDS));
        long total =
                request.header("X-Upload-Content-Length").map(Long::parseLong).orElse(-1L);
        sessions.put(id, new UploadSession(new Spool(disk), receiver, expiry, total));
        return Response.empty(200)
                .header("Location", origin(request) + request.rawPath() + "?uploadType=resumable&upload_id=" + id)
                .header("X-GUploader-UploadID", id);
    }

    private UploadSession session(Request request) {
        UploadSession session = sessions.get(request.query("upload_id").orElse(""));
        if (session == null) {
            throw ApiException.notFound("No such upload.");
        }
        if (session.isExpired(clock.instant())) {
            session.end(gone(410));
        }
        return session;
    }

    /// Forgets the session that `request` addresses, whose URI answers with `status` from now on.
    public void forget(Request request, int status) {
        session(request).end(gone(status));
    }

    private static Response gone(int status) {
        return new ApiException(status, status == 410 ? "gone" : "notFound", "The upload has expired.").response();
    }

    /// Counts the sessions that are neither finished, failed nor cancelled.
    public int openSessions() {
        return (int) sessions.values().stream().filter(UploadSession::isOpen).count();
    }

    /// The address by which the client came, which may be a relay's, as long as it is on loopback.
    private String origin(Request request) {
        return request.header("Host")
                .filter(host -> host.matches("127\\.0\\.0\\.1:\\d+"))
                .map(host -> "http://" + host)
                .orElse(endpoint.toString());
    }
}
