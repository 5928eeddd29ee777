package dev.millrace.testkit.relay;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The start of a request, with one character for each byte.
///
/// @param head the request line and the headers, with the blank line after them
/// @param opening the first [#OPENING_BYTES] of a body whose length is given
public record Request(String head, String opening) {
    static final int OPENING_BYTES = 256;

    /// Such as `GET /bucket/key?uploads`.
    public String line() {
        return head.substring(0, head.indexOf(" HTTP/"));
    }

    /// Whether the request line starts with a match of the expression.
    public boolean is(String regex) {
        return Pattern.compile(regex).matcher(line()).lookingAt();
    }

    public Optional<String> header(String name) {
        Matcher found = Pattern.compile("(?im)^" + name + ": *(.*)$").matcher(head);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }

    /// Zero also for a body in chunks.
    public long length() {
        return header("Content-Length").map(Long::parseLong).orElse(0L);
    }
}
