package dev.millrace.google.client;

import static java.util.Objects.requireNonNullElse;

import com.google.api.client.googleapis.json.GoogleJsonError;
import com.google.api.client.googleapis.json.GoogleJsonErrorContainer;
import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpStatusCodes;
import dev.millrace.core.remote.Fault;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Reads the answers by which Google's services refuse a request.
public final class Refusals {
    /// An upload's ID is all that it takes to write to it.
    private static final Pattern UPLOAD_ID = Pattern.compile("upload_id=[^&\\s\"]*");

    /// These come with status 403.
    private static final Set<String> RATE_REASONS = Set.of("rateLimitExceeded", "userRateLimitExceeded");

    private Refusals() {}

    /// Reads the body, which a proxy may have written.
    static GoogleJsonResponseException read(HttpResponse answer) throws IOException {
        String body = answer.parseAsString();
        GoogleJsonError details;
        try {
            details = GoogleClient.JSON
                    .fromString(body, GoogleJsonErrorContainer.class)
                    .getError();
        } catch (IOException | RuntimeException _) {
            details = null;
        }
        return new GoogleJsonResponseException(
                new HttpResponseException.Builder(
                        answer.getStatusCode(), answer.getStatusMessage(), answer.getHeaders()),
                details);
    }

    /// Google's name for the error, such as `notFound`, or nothing.
    public static String reason(HttpResponseException refusal) {
        GoogleJsonError details = details(refusal);
        return details == null
                        || details.getErrors() == null
                        || details.getErrors().isEmpty()
                ? ""
                : requireNonNullElse(details.getErrors().getFirst().getReason(), "");
    }

    /// Whether a permission is missing, as opposed to a rate or quota being exceeded.
    public static boolean isDenial(HttpResponseException refusal) {
        return refusal.getStatusCode() == HttpStatusCodes.STATUS_CODE_FORBIDDEN
                && !RATE_REASONS.contains(reason(refusal))
                && !reason(refusal).equals("quotaExceeded");
    }

    static Fault judge(IOException failure) {
        if (failure instanceof GoogleJsonResponseException refusal) {
            return refused(refusal);
        }
        // Only the token endpoint answers in another form.
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof HttpResponseException refusal) {
                String said = Fault.tidy(requireNonNullElse(refusal.getContent(), "")
                        .replaceAll("\\s+", " ")
                        .strip());
                return new Fault(
                        kind(refusal),
                        "no access token was given for the credentials ("
                                + (refusal.getStatusCode() + " " + said).strip() + ")");
            }
        }
        return Fault.ofTransport(failure, Refusals::redact);
    }

    private static Fault refused(GoogleJsonResponseException refusal) {
        GoogleJsonError details = details(refusal);
        String said = details == null || details.getMessage() == null ? "the service refused" : details.getMessage();
        if (refusal.getStatusCode() == HttpStatusCodes.STATUS_CODE_UNAUTHORIZED) {
            said = "the service does not accept the credentials; name a key file in " + Credentials.VARIABLE
                    + " or in the config";
        }
        String label = (refusal.getStatusCode() + " " + reason(refusal)).strip();
        return new Fault(kind(refusal), Fault.tidy(redact(said)) + " (" + Fault.tidy(label) + ")");
    }

    private static Fault.Kind kind(HttpResponseException refusal) {
        if (refusal instanceof GoogleJsonResponseException
                && refusal.getStatusCode() == HttpStatusCodes.STATUS_CODE_UNAUTHORIZED) {
            return Fault.Kind.EXPIRED;
        }
        return RATE_REASONS.contains(reason(refusal)) ? Fault.Kind.THROTTLED : Fault.Kind.of(refusal.getStatusCode());
    }

    static String message(HttpResponseException refusal) {
        GoogleJsonError details = details(refusal);
        return details == null ? "" : requireNonNullElse(details.getMessage(), "");
    }

    private static @Nullable GoogleJsonError details(HttpResponseException refusal) {
        return refusal instanceof GoogleJsonResponseException json ? json.getDetails() : null;
    }

    private static String redact(String text) {
        return UPLOAD_ID.matcher(text).replaceAll("upload_id=[HIDDEN]");
    }
}
