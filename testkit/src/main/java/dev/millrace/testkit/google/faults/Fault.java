package dev.millrace.testkit.google.faults;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Response;
import java.time.Duration;

/// Something that goes wrong with one request. Several faults may strike the same request.
public sealed interface Fault {
    /// Answers with the status and its usual reason, without acting on the request.
    static Fault error(int status) {
        return error(
                status,
                switch (status) {
                    case 400 -> "invalid";
                    case 401 -> "authError";
                    case 403 -> "accessDenied";
                    case 404 -> "notFound";
                    case 429 -> "rateLimitExceeded";
                    default -> "backendError";
                });
    }

    /// The same with a given reason, such as `rateLimitExceeded` or `quotaExceeded` for a 403.
    static Fault error(int status, String reason) {
        return new Answer(new ApiException(status, reason, messageFor(reason)).response(), false);
    }

    /// Acts on the request, and then answers with a `backendError` all the same.
    static Fault errorAfterAccepting(int status) {
        return new Answer(new ApiException(status, "backendError", messageFor("backendError")).response(), true);
    }

    /// Answers with a page of HTML, as a proxy does, without acting on the request.
    static Fault notJson(int status) {
        return new Answer(Response.text(status, "text/html", "<html><h1>Error " + status + "</h1></html>"), false);
    }

    /// Closes the connection without acting on the request.
    static Fault dropRequest() {
        return Transport.DROP_REQUEST;
    }

    /// Acts on the request, and closes the connection in place of an answer.
    static Fault loseResponse() {
        return Transport.LOSE_RESPONSE;
    }

    /// Closes the connection halfway through an upload or chunk. A session keeps the whole 256 KiB blocks so far.
    static Fault dropMidUpload() {
        return Transport.DROP_MID_UPLOAD;
    }

    /// Closes the connection halfway through the answer's body.
    static Fault dropMidDownload() {
        return Transport.DROP_MID_DOWNLOAD;
    }

    /// Keeps the first half of a chunk, rounded down to 256 KiB, and says so in a 308.
    static Fault acknowledgeLess() {
        return Transport.ACKNOWLEDGE_LESS;
    }

    /// Changes the first byte of an upload or chunk on its way in.
    static Fault flipUploadedByte() {
        return Transport.FLIP_UPLOADED_BYTE;
    }

    /// Changes the first byte of the answer's body.
    static Fault flipDownloadedByte() {
        return Transport.FLIP_DOWNLOADED_BYTE;
    }

    /// Expires every access token just before the request is checked. An upload session's URI needs none.
    static Fault expireTokens() {
        return Transport.EXPIRE_TOKENS;
    }

    /// Loses the upload session, whose URI answers with `status`, 404 or 410, from this request on.
    static Fault forgetUpload(int status) {
        return new ForgetUpload(status);
    }

    /// Runs `action` before the request is handled, to stage a race or a delay.
    static Fault before(Runnable action) {
        return new Before(action);
    }

    /// The job that this request inserts ends with `reason` as its `errorResult`, and writes nothing.
    static Fault failJob(String reason) {
        return new FailJob(reason, messageFor(reason));
    }

    /// The job stays `RUNNING`, its sources unread, until jobs are released or it is stopped by a cancel.
    static Fault holdJob() {
        return new HoldJob(false);
    }

    /// The job stays `RUNNING` until jobs are released or it is cancelled, and commits either way.
    static Fault commitAfterCancel() {
        return new HoldJob(true);
    }

    /// The job reports times that are later than the clock's by `amount`.
    static Fault creationTimeAhead(Duration amount) {
        return new SkewJob(amount);
    }

    /// Google's clients recognise some errors by their first words.
    private static String messageFor(String reason) {
        return switch (reason) {
            case "rateLimitExceeded" -> "Exceeded rate limits: injected fault";
            case "quotaExceeded" -> "Quota exceeded: injected fault";
            default -> "Injected fault: " + reason;
        };
    }

    record Answer(Response response, boolean afterAccepting) implements Fault {}

    record ForgetUpload(int status) implements Fault {}

    record Before(Runnable action) implements Fault {}

    record FailJob(String reason, String message) implements Fault {}

    record HoldJob(boolean commitsAfterCancel) implements Fault {}

    record SkewJob(Duration amount) implements Fault {}

    enum Transport implements Fault {
        DROP_REQUEST,
        LOSE_RESPONSE,
        DROP_MID_UPLOAD,
        DROP_MID_DOWNLOAD,
        ACKNOWLEDGE_LESS,
        FLIP_UPLOADED_BYTE,
        FLIP_DOWNLOADED_BYTE,
        EXPIRE_TOKENS
    }
}
