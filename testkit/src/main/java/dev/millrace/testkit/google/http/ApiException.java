package dev.millrace.testkit.google.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/// A refusal in Google's terms. It becomes an HTTP error or, within a job, the job's `errorResult`.
public final class ApiException extends RuntimeException {
    private static final String VIOLATION = "standInViolation";

    private final int status;
    private final String reason;
    private final List<String> details;

    public ApiException(int status, String reason, String message) {
        this(status, reason, message, List.of());
    }

    /// The `details` are the causes that a job lists after its summary.
    public ApiException(int status, String reason, String message, List<String> details) {
        super(message, null, false, false);
        this.status = status;
        this.reason = reason;
        this.details = List.copyOf(details);
    }

    public static ApiException invalid(String message) {
        return new ApiException(400, "invalid", message);
    }

    public static ApiException notFound(String message) {
        return new ApiException(404, "notFound", message);
    }

    /// Refuses what no correct client sends or the stand-in cannot judge. It fails the test even if the client copes.
    public static ApiException violation(String message) {
        return new ApiException(400, VIOLATION, message);
    }

    public boolean isViolation() {
        return reason.equals(VIOLATION);
    }

    public String reason() {
        return isViolation() ? "invalid" : reason;
    }

    public List<String> details() {
        return details;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public Response response() {
        ObjectNode body = Json.object();
        body.putObject("error")
                .put("code", status)
                .put("message", getMessage())
                .putArray("errors")
                .addObject()
                .put("domain", "global")
                .put("reason", reason())
                .put("message", getMessage());
        Response response = Response.json(status, body);
        return status == 401 ? response.header("WWW-Authenticate", "Bearer error=\"invalid_token\"") : response;
    }
}
