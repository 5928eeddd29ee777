package dev.millrace.testkit.google.upload;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The `Content-Range` of a resumable upload's request. A status query has no bytes, and an unknown `total` is -1.
public record ContentRange(long first, long length, long total) {
    private static final Pattern SYNTAX = Pattern.compile("bytes (?:\\*|(\\d{1,18})-(\\d{1,18}))/(\\*|\\d{1,18})");

    public static ContentRange of(Request request) {
        String header = request.header("Content-Range").orElse("");
        Matcher match = SYNTAX.matcher(header);
        if (match.matches()) {
            long total = match.group(3).equals("*") ? -1 : Long.parseLong(match.group(3));
            if (match.group(1) == null) {
                return new ContentRange(0, 0, total);
            }
            long first = Long.parseLong(match.group(1));
            long end = Long.parseLong(match.group(2)) + 1;
            if (first < end && (total < 0 || end <= total)) {
                return new ContentRange(first, end - first, total);
            }
        }
        throw ApiException.invalid("Failed to parse Content-Range header: " + header);
    }

    public long end() {
        return first + length;
    }
}
