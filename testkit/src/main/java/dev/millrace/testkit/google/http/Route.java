package dev.millrace.testkit.google.http;

import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;

/// An API method. The `id` is its name in the discovery documents, and `parameters` are those that it honours.
public record Route(String id, String method, Pattern path, Set<String> parameters, Handler handler) {
    public interface Handler {
        Response handle(Request request) throws IOException;
    }
}
