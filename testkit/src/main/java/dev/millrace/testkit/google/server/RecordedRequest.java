package dev.millrace.testkit.google.server;

import java.util.Map;

/// A request and how it was answered. The `path` is decoded, header names are in lower case, and the `status` is 0 if
/// the connection was closed instead.
public record RecordedRequest(
        String method, String path, Map<String, String> query, Map<String, String> headers, int status) {}
