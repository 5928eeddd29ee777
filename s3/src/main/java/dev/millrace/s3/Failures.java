package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.remote.Fault;
import java.io.IOException;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.xml.stream.XMLStreamException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// Puts the SDK's failures in words for the user.
final class Failures {
    private static final int PROXY_LOGIN_REQUIRED = 407;
    private static final int NOT_IMPLEMENTED = 501;

    private static final Set<String> PASSING_CODES = Set.of(
            "BadDigest",
            "IncompleteBody",
            "InternalError",
            "OperationAborted",
            "RequestTimeout",
            "XAmzContentChecksumMismatch");

    private static final Set<String> EXPIRED_CODES = Set.of("ExpiredToken", "TokenRefreshRequired");

    /// A refusal of which only the status was read.
    static final class Status extends IOException {
        private final int code;

        Status(int code) {
            super("the store answered with status " + code);
            this.code = code;
        }
    }

    private Failures() {}

    /// @param redact removes secrets from text that others wrote
    static Fault judge(Exception failure, UnaryOperator<String> redact) {
        if (failure instanceof S3Exception refusal) {
            return refused(refusal, text -> Fault.tidy(redact.apply(text)));
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case Status status -> {
                    return new Fault(Fault.Kind.of(status.code), Fault.said(cause, redact));
                }
                case Keys.Unavailable _ -> {
                    return new Fault(Fault.Kind.FINAL, Fault.said(cause, redact));
                }
                case ConnectTimeoutException _ -> {
                    return Fault.unreachable(cause, redact);
                }
                case XMLStreamException _ -> {
                    return new Fault(Fault.Kind.PASSING, Fault.said(cause, redact));
                }
                default -> {}
            }
        }
        return Fault.ofTransport(failure, redact);
    }

    /// Adds the second meaning that a denial has when an object is looked up.
    static S3Exception orMissingKey(S3Exception refusal) {
        if (!code(refusal).equals("AccessDenied")) {
            return refusal;
        }
        String message = "the object may not be read, or it does not exist and the bucket may not be listed";
        return (S3Exception) refusal.toBuilder()
                .awsErrorDetails(refusal.awsErrorDetails().toBuilder()
                        .errorMessage(message)
                        .build())
                .build();
    }

    /// Whether the store did not understand a request, as opposed to forbidding it.
    static boolean isUnsupported(S3Exception refusal) {
        return refusal.statusCode() == NOT_IMPLEMENTED
                || (refusal.statusCode() == HttpStatusCode.BAD_REQUEST && isFinal(refusal));
    }

    /// Whether another attempt would get the same answer.
    static boolean isFinal(S3Exception refusal) {
        return kind(refusal) == Fault.Kind.FINAL;
    }

    private static Fault.Kind kind(S3Exception refusal) {
        String code = code(refusal);
        if (code.equals("SlowDown")) {
            return Fault.Kind.THROTTLED;
        }
        if (EXPIRED_CODES.contains(code)) {
            return Fault.Kind.EXPIRED;
        }
        return PASSING_CODES.contains(code) ? Fault.Kind.PASSING : Fault.Kind.of(refusal.statusCode());
    }

    /// S3's name for the error, or nothing.
    static String code(S3Exception refusal) {
        return requireNonNullElse(refusal.awsErrorDetails().errorCode(), "");
    }

    private static Fault refused(S3Exception refusal, UnaryOperator<String> tidy) {
        String code = code(refusal);
        String said = tidy.apply(requireNonNullElse(refusal.awsErrorDetails().errorMessage(), "the store refused"));
        String reason = switch (code) {
            case "NoSuchBucket" -> "there is no such bucket";
            case "NoSuchKey" -> "it has been deleted";
            case "NoSuchUpload" -> "its upload has been aborted, perhaps by a lifecycle rule";
            case "PreconditionFailed", "InvalidRange" -> Fault.CHANGED;
            case "ConditionalRequestConflict" -> "someone else wrote it at the same time";
            case "InvalidObjectState" -> "it is archived; restore it first";
            case "InvalidAccessKeyId" -> "the store does not know the access key";
            case "SignatureDoesNotMatch" -> "the secret key does not belong to the access key";
            case "ExpiredToken", "InvalidToken", "InvalidTokenId" -> "the session token has expired or is wrong";
            case "RequestTimeTooSkewed" -> "this machine's clock is wrong";
            case "AccessControlListNotSupported" -> "the bucket has ACLs turned off; leave out the canned ACL";
            case "PermanentRedirect" -> "the bucket is not served at this endpoint";
            case "AccessDenied" -> said.replaceFirst("\\.$", "") + "; a permission is missing";
            default -> refusal.statusCode() == PROXY_LOGIN_REQUIRED ? "the proxy wants another user or password" : said;
        };
        String label = tidy.apply((refusal.statusCode() + " " + code).strip());
        return new Fault(kind(refusal), reason + " (" + label + ")");
    }
}
