package dev.millrace.core.remote;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.Messages;
import java.io.IOException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLPeerUnverifiedException;

/// Why a request failed, in words for the user, and whether it is worth repeating.
///
/// @param retryAfter how long the service has asked to be left alone
public record Fault(Kind kind, String reason, Duration retryAfter) {
    public static final String CHANGED = "it changed while it was being read";

    private static final int MAX_REASON_CHARS = 600;
    private static final int REQUEST_TIMEOUT = 408;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int SERVER_ERROR = 500;
    private static final int NOT_IMPLEMENTED = 501;
    private static final int UNAVAILABLE = 503;

    /// The prospects of another attempt.
    public enum Kind {
        /// May be over by the next attempt.
        PASSING,
        /// No connection was made: a passing fault, or a wrong address.
        UNREACHABLE,
        /// The service asks for fewer requests.
        THROTTLED,
        /// The credentials were turned down, and may have been renewed by the next attempt.
        EXPIRED,
        FINAL;

        /// Of a refusal about which only its HTTP status is known.
        public static Kind of(int status) {
            if (status == TOO_MANY_REQUESTS || status == UNAVAILABLE) {
                return THROTTLED;
            }
            return isPassing(status) ? PASSING : FINAL;
        }
    }

    public Fault(Kind kind, String reason) {
        this(kind, reason, Duration.ZERO);
    }

    /// Whether an HTTP status asks for another attempt.
    public static boolean isPassing(int status) {
        return status == REQUEST_TIMEOUT
                || status == TOO_MANY_REQUESTS
                || (status >= SERVER_ERROR && status != NOT_IMPLEMENTED);
    }

    /// Judges a failure that is not a server's refusal by its causes.
    ///
    /// @param redact removes secrets from text that others wrote
    public static Fault ofTransport(Throwable failure, UnaryOperator<String> redact) {
        Kind kind = Kind.FINAL;
        Throwable telling = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case UnknownHostException _, ConnectException _ -> {
                    return unreachable(cause, redact);
                }
                case CertificateException _, SSLPeerUnverifiedException _ -> {
                    return new Fault(Kind.FINAL, "the server's certificate is not trusted: " + said(cause, redact));
                }
                case IOException _ -> {
                    telling = kind == Kind.FINAL ? cause : telling;
                    kind = Kind.PASSING;
                }
                default -> {}
            }
        }
        return new Fault(kind, said(telling, redact));
    }

    public static Fault unreachable(Throwable cause, UnaryOperator<String> redact) {
        return new Fault(Kind.UNREACHABLE, said(cause, redact) + "; check the endpoint and the network");
    }

    /// A library's message, fit to be shown.
    public static String said(Throwable cause, UnaryOperator<String> redact) {
        return tidy(redact.apply(
                requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName())));
    }

    /// Makes one short line of text that others wrote.
    public static String tidy(String text) {
        String line = Messages.printable(text);
        return line.length() <= MAX_REASON_CHARS ? line : line.substring(0, MAX_REASON_CHARS) + "...";
    }
}
