package dev.millrace.clickhouse.client;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Secret;
import java.io.Serializable;
import java.time.Duration;

/// A server's HTTP interface, and how to use it.
///
/// @param host a name, an IPv4 address, or an IPv6 address in brackets
/// @param secure whether to use HTTPS
/// @param patience how long one request may take, or a download stay silent
public record Endpoint(
        String host, int port, boolean secure, String user, Secret password, Retries retries, Duration patience)
        implements JobContext.Key<Client>, Serializable {
    public static final String USUAL_USER = "default";
    public static final Duration USUAL_PATIENCE = Duration.ofMinutes(5);
    public static final int MAX_PORT = 65_535;

    private static final int HTTP_PORT = 8123;
    private static final int HTTPS_PORT = 8443;
    private static final int WEB_HTTPS_PORT = 443;

    public Endpoint {
        if (!host.matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]") || port < 1 || port > MAX_PORT) {
            throw new UsageException("ClickHouse's host must be a name or an address, and its port 1 to " + MAX_PORT);
        }
        if (user.contains(":")) {
            throw new UsageException("the name of a ClickHouse user cannot hold a colon");
        }
    }

    public static int usualPort(boolean secure) {
        return secure ? HTTPS_PORT : HTTP_PORT;
    }

    /// Whether the port is one on which HTTPS is expected.
    public static boolean isSecurePort(int port) {
        return port == HTTPS_PORT || port == WEB_HTTPS_PORT;
    }

    @Override
    public Client open(JobContext context) {
        return new Client(this, context);
    }

    @Override
    public String toString() {
        return (secure ? "https://" : "http://") + host + ":" + port;
    }
}
