package dev.millrace.sql.duck;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Resources;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Carries Java's exceptions through DuckDB, and words DuckDB's own errors.
final class Failures {
    /// DuckDB drops some failures, such as those of constants that it tries to fold, so only the latest are kept.
    private static final int KEPT = 2 * Resources.MAX_THREADS;

    private static final Map<String, Throwable> THROWN = new LinkedHashMap<>();

    private static final class Patterns {
        static final Pattern TICKET = Pattern.compile("java failure [0-9a-f]{16}");
        static final Pattern MESSAGE = Pattern.compile(
                "(?:Attempting to execute an unsuccessful.*?\nError: )?(?:([A-Za-z ]+?) Error: "
                        + ")?(.*?)(?:\n\nLINE \\d+: [^\n]*\n *\\^)?",
                Pattern.DOTALL);
    }

    private Failures() {}

    /// The text of an error for DuckDB, which [#of] turns back into the exception.
    static synchronized String ticket(Throwable failure) {
        String ticket = "java failure "
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        THROWN.put(ticket, failure);
        if (THROWN.size() > KEPT) {
            THROWN.remove(THROWN.keySet().iterator().next());
        }
        return ticket;
    }

    /// @param error the address of DuckDB's message
    static RuntimeException of(long error) {
        String text = error == 0 ? "DuckDB failed without a reason" : Memory.text(error);
        Matcher ticket = Patterns.TICKET.matcher(text);
        Throwable thrown = ticket.find() ? redeem(ticket.group()) : null;
        return thrown == null ? new JobException(oneLine(text)) : Futures.unchecked(thrown);
    }

    private static synchronized @Nullable Throwable redeem(String ticket) {
        return THROWN.remove(ticket);
    }

    private static String oneLine(String text) {
        Matcher parts = Patterns.MESSAGE.matcher(text);
        String message = parts.matches() ? parts.group(2) : text;
        String firstLine = Messages.printable(message.lines().findFirst().orElse(""));
        return Wordings.of(firstLine)
                .orElseGet(() -> switch (parts.hasMatch() ? requireNonNullElse(parts.group(1), "") : "") {
                    case "Invalid Input" -> Messages.printable(message); // Among these are the messages of error().
                    case "Out of Memory" ->
                        firstLine.contains("offload")
                                ? "the query has filled the disk that it spills to; set TMPDIR to a larger one"
                                : "the query needs more memory than it may use; allow more with --memory, or use fewer "
                                        + "--threads";
                    default -> firstLine;
                });
    }
}
