package dev.millrace.s3;

import dev.millrace.core.error.UsageException;
import java.net.URI;
import java.net.URISyntaxException;

/// The addresses of S3 services.
public final class Endpoints {
    private Endpoints() {}

    /// Reads a URL, or a bare `host[:port]`, which means HTTPS.
    public static URI parse(String text) {
        try {
            return check(new URI(text.contains("://") ? text : "https://" + text));
        } catch (URISyntaxException _) {
            throw malformed();
        }
    }

    static URI check(URI endpoint) {
        boolean http = "http".equalsIgnoreCase(endpoint.getScheme()) || "https".equalsIgnoreCase(endpoint.getScheme());
        if (!http || endpoint.getHost() == null || endpoint.getUserInfo() != null || endpoint.getQuery() != null) {
            throw malformed();
        }
        return endpoint;
    }

    /// Leaves the text out, as it may hold a password.
    private static UsageException malformed() {
        return new UsageException("an S3 endpoint must look like https://host or http://host:port");
    }
}
