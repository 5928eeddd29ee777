package dev.millrace.clickhouse.client;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.remote.Fault;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// An answer that says that a statement has failed, from ClickHouse or from a proxy in front of it.
public final class Refusal extends RuntimeException {
    private static final int TABLE_EXISTS = 57;
    private static final int NO_CODE = -1;
    private static final int TOO_MANY_REQUESTS = 429;

    private static final int TOO_MANY_QUERIES = 202;

    /// A wrong checksum, a socket's timeout, the network, a query with the same ID, and memory.
    private static final Set<Integer> PASSING_CODES = Set.of(40, 209, 210, 216, 241);

    private static final Pattern EXCEPTION =
            Pattern.compile("Code: (\\d{1,5})[.,] (?:e\\.displayText\\(\\) = )?(?:DB::\\w*Exception: )?([^\\r\\n]*)");

    private final int code;
    private final Fault.Kind kind;

    private Refusal(String reason, int code, Fault.Kind kind) {
        super(reason, null, false, false);
        this.code = code;
        this.kind = kind;
    }

    /// Goes by ClickHouse's code, as it answers bad data with status 500 too. A proxy's text is left out, since it may
    /// repeat the request.
    static Refusal of(int status, String body) {
        return within(body)
                .orElseGet(() -> new Refusal(
                        explain(status),
                        status == TOO_MANY_REQUESTS ? TOO_MANY_QUERIES : NO_CODE,
                        Fault.Kind.of(status)));
    }

    /// The exception that ClickHouse has written into some text, if any.
    public static Optional<Refusal> within(String text) {
        Matcher found = EXCEPTION.matcher(text);
        if (!found.find()) {
            return Optional.empty();
        }
        int code = Integer.parseInt(found.group(1));
        String said = found.group(2).replaceFirst(", e\\.what\\(\\) = .*", "");
        return Optional.of(new Refusal(Fault.tidy(said) + " (code " + code + ")", code, kind(code, said)));
    }

    private static Fault.Kind kind(int code, String said) {
        if (code == TOO_MANY_QUERIES || said.startsWith("Too many parts")) {
            return Fault.Kind.THROTTLED;
        }
        return PASSING_CODES.contains(code) ? Fault.Kind.PASSING : Fault.Kind.FINAL;
    }

    private static String explain(int status) {
        return switch (status) {
            case HttpURLConnection.HTTP_UNAUTHORIZED -> "the server does not accept the user and password";
            case HttpURLConnection.HTTP_OK -> "the answer is not ClickHouse's; check the address";
            default ->
                "the server answered with status " + status + "; is this the port of ClickHouse's HTTP interface?";
        };
    }

    /// Whether the server or a proxy had no room for the statement, and so has done none of it.
    public boolean cameBeforeTheStart() {
        return code == TOO_MANY_QUERIES;
    }

    public boolean isAboutExistingTable() {
        return code == TABLE_EXISTS;
    }

    Fault fault() {
        return new Fault(kind, requireNonNull(getMessage()));
    }
}
