package dev.millrace.testkit.google.load;

import dev.millrace.testkit.google.http.ApiException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Counts the rows that a job skips, and fails it at one too many.
final class BadRecords {
    private static final int LISTED = 5;

    private final long allowed;
    private final List<String> first = new ArrayList<>();
    private long count;

    BadRecords(long allowed) {
        this.allowed = allowed;
    }

    synchronized void add(SourceFile file, long row, String problem) {
        if (++count > allowed) {
            throw fatal(file, "row " + row + ": " + problem);
        }
        if (first.size() < LISTED) {
            first.add(describe(file, "row " + row + ": " + problem));
        }
    }

    /// As with Google, the message is only a summary, and the cause is among the details.
    synchronized ApiException fatal(SourceFile file, String problem) {
        return new ApiException(
                400,
                "invalid",
                "Error while reading data, error message: Table encountered too many errors, giving up. "
                        + "Please look into the errors[] collection for more details.",
                Stream.concat(first.stream(), Stream.of(describe(file, problem)))
                        .toList());
    }

    private static String describe(SourceFile file, String problem) {
        return "Error while reading data, error message: " + problem + "; File: " + file.uri();
    }

    synchronized long count() {
        return count;
    }

    synchronized List<String> messages() {
        return List.copyOf(first);
    }
}
