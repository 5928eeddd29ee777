package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.Messages;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.xml.stream.XMLStreamException;
import org.apache.hc.client5.http.ConnectTimeoutException;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// Why a request failed, in words for the user, and whether it is worth repeating.
record Failure(Kind kind, String reason) {
    enum Kind {
        /// May be over by the next attempt.
        PASSING,
        /// No connection was made: a passing fault, or a wrong address.
        UNREACHABLE,
        FINAL
    }

    static final String CHANGED = "it changed while it was being read";

    private static final int PROXY_LOGIN_REQUIRED = 407;
    private static final int NOT_IMPLEMENTED = 501;
    private static final int MAX_DETAIL_CHARS = 400;
    private static final Set<String> PASSING_CODES = Set.of(
            "BadDigest",
            "IncompleteBody",
            "InternalError",
            "OperationAborted",
            "RequestTimeout",
            "SlowDown",
            "XAmzContentChecksumMismatch");

    /// @param redact removes secrets from text that others wrote
    static Failure of(Exception failure, UnaryOperator<String> redact) {
        UnaryOperator<String> tidy = text -> {
            String line = Messages.printable(redact.apply(text));
            return line.length() <= MAX_DETAIL_CHARS ? line : line.substring(0, MAX_DETAIL_CHARS) + "...";
        };
        if (failure instanceof S3Exception refusal) {
            return refused(refusal, tidy);
        }
        Kind kind = Kind.FINAL;
        Throwable telling = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case Keys.Unavailable _ -> {
                    return new Failure(Kind.FINAL, tidy.apply(message(cause)));
                }
                case UnknownHostException _, ConnectException _, ConnectTimeoutException _ -> {
                    return new Failure(
                            Kind.UNREACHABLE, tidy.apply(message(cause)) + "; check the endpoint and the network");
                }
                case CertificateException _, SSLPeerUnverifiedException _ -> {
                    return new Failure(
                            Kind.FINAL, "the server's certificate is not trusted: " + tidy.apply(message(cause)));
                }
                case IOException _, XMLStreamException _ -> {
                    telling = kind == Kind.FINAL ? cause : telling;
                    kind = Kind.PASSING;
                }
                default -> {}
            }
        }
        return new Failure(kind, tidy.apply(message(telling)));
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

    static boolean isPassing(int status) {
        return status == HttpStatusCode.REQUEST_TIMEOUT
                || status == HttpStatusCode.THROTTLING
                || (status >= HttpStatusCode.INTERNAL_SERVER_ERROR && status != NOT_IMPLEMENTED);
    }

    /// Whether the store did not understand a request, as opposed to forbidding it.
    static boolean isUnsupported(S3Exception refusal) {
        return refusal.statusCode() == NOT_IMPLEMENTED
                || (refusal.statusCode() == HttpStatusCode.BAD_REQUEST && !PASSING_CODES.contains(code(refusal)));
    }

    /// S3's name for the error, or nothing.
    static String code(S3Exception refusal) {
        return requireNonNullElse(refusal.awsErrorDetails().errorCode(), "");
    }

    private static Failure refused(S3Exception refusal, UnaryOperator<String> tidy) {
        String code = code(refusal);
        String said = tidy.apply(requireNonNullElse(refusal.awsErrorDetails().errorMessage(), "the store refused"));
        String reason = switch (code) {
            case "NoSuchBucket" -> "there is no such bucket";
            case "NoSuchKey" -> "it has been deleted";
            case "NoSuchUpload" -> "its upload has been aborted, perhaps by a lifecycle rule";
            case "PreconditionFailed", "InvalidRange" -> CHANGED;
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
        boolean passing = isPassing(refusal.statusCode()) || PASSING_CODES.contains(code);
        String label = tidy.apply((refusal.statusCode() + " " + code).strip());
        return new Failure(passing ? Kind.PASSING : Kind.FINAL, reason + " (" + label + ")");
    }

    private static String message(Throwable failure) {
        return requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
    }
}
