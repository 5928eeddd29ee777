package dev.millrace.google.client;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import java.io.Serializable;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// How to reach Google's services, as plain data. `context.get(access)` opens the client once for the job.
///
/// @param storageEndpoint null for Google's own
/// @param bigQueryEndpoint null for Google's own

public record GoogleAccess(
        GoogleIdentity identity,
        @Nullable URI storageEndpoint,
        @Nullable URI bigQueryEndpoint,
        Timeouts timeouts,
        Retries retries)
        implements JobContext.Key<GoogleClient>, Serializable {
    /// How long each part of a request may make no progress.
    public record Timeouts(Duration connect, Duration send, Duration read) implements Serializable {
        static final Timeouts DEFAULT =
                new Timeouts(Duration.ofSeconds(10), Duration.ofMinutes(1), Duration.ofMinutes(1));
    }

    /// Application default credentials, and the endpoints that `STORAGE_EMULATOR_HOST` and `BIGQUERY_EMULATOR_HOST`
    /// name, as system properties or in the environment.
    public static GoogleAccess fromEnvironment() {
        return new GoogleAccess(
                new GoogleIdentity.ApplicationDefault(),
                endpoint("STORAGE_EMULATOR_HOST"),
                endpoint("BIGQUERY_EMULATOR_HOST"),
                Timeouts.DEFAULT,
                Retries.DEFAULT);
    }

    private static @Nullable URI endpoint(String variable) {
        String text = System.getProperty(variable, System.getenv(variable));
        if (text == null || text.isBlank()) {
            return null;
        }
        String url = text.strip();
        var malformed = new UsageException(variable + " must look like http://host:port");
        try {
            var uri = new URI(url.contains("://") ? url : "http://" + url);
            if (uri.getHost() == null
                    || uri.getUserInfo() != null
                    || !uri.getScheme().matches("https?")) {
                throw malformed;
            }
            return uri.resolve("/");
        } catch (URISyntaxException _) {
            throw malformed;
        }
    }

    public GoogleAccess withIdentity(GoogleIdentity value) {
        return new GoogleAccess(value, storageEndpoint, bigQueryEndpoint, timeouts, retries);
    }

    /// Serves both APIs from one address.
    public GoogleAccess withEndpoint(URI value) {
        return new GoogleAccess(identity, value.resolve("/"), value.resolve("/"), timeouts, retries);
    }

    public GoogleAccess withTimeouts(Timeouts value) {
        return new GoogleAccess(identity, storageEndpoint, bigQueryEndpoint, value, retries);
    }

    public GoogleAccess withRetries(Retries value) {
        return new GoogleAccess(identity, storageEndpoint, bigQueryEndpoint, timeouts, value);
    }

    @Override
    public GoogleClient open(JobContext context) {
        return new GoogleClient(this, context);
    }
}
