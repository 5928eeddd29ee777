package dev.millrace.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Location;
import dev.millrace.core.store.Percent;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The parts of a URL that may be secret, and what else goes with each request. A key is the rest of the URL.
///
/// @param query without its `?`; braces in it expand, as in the key
/// @param headers sent only to the scheme, host and port of the key
/// @param patience how long the server may stay silent before a request counts as failed
public record HttpSite(Secret query, Map<String, Secret> headers, Retries retries, Duration patience)
        implements StoreSpec {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Pattern URL =
            Pattern.compile("(?is)(https?)://(?:([^/?#]*)@)?([^/?#@]+)([^?#]*)(?:\\?([^#]*))?(?:#.*)?");
    private static final Pattern HEADER_NAME = Pattern.compile(
            "(?i)(?!(?:host|connection|content-length|expect|upgrade|range|if-[a-z-]+|accept-encoding)$)"
                    + "[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t\\x20-\\x7E]*");

    public HttpSite {
        headers = Map.copyOf(headers);
        headers.forEach((name, value) -> {
            if (!HEADER_NAME.matcher(name).matches()) {
                // A name with a colon is likely to have its value in it.
                throw new UsageException(
                        "cannot send a header named " + Messages.quote(name.replaceFirst("(?s)[: ].*", "...")));
            }
            if (!HEADER_VALUE.matcher(value.reveal()).matches()) {
                throw new UsageException("the header " + name + " may hold only printable ASCII");
            }
        });
    }

    /// Takes a URL apart. `user:password@` becomes an `Authorization` header, unless there is one.
    public static Location locate(String url, Map<String, Secret> headers) {
        Matcher parts = URL.matcher(url);
        // A password with a `/`, `?` or `#` in it would pass for a port.
        if (!parts.matches() || !parts.group(3).matches("(\\[.*]|[^:]*)(:[\\d{},.]+)?")) {
            throw malformed();
        }
        Map<String, Secret> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(headers);
        String user = parts.group(2);
        if (user != null) {
            byte[] login =
                    Percent.decode(user.contains(":") ? user : user + ":").getBytes(UTF_8);
            all.putIfAbsent(
                    "Authorization",
                    new Secret("Basic " + java.util.Base64.getEncoder().encodeToString(login)));
        }
        return new Location(
                new HttpSite(new Secret(requireNonNullElse(parts.group(5), "")), all, Retries.DEFAULT, PATIENCE),
                parts.group(1).toLowerCase(Locale.ROOT) + "://" + parts.group(3) + parts.group(4));
    }

    /// Leaves the text out, as it may hold a password.
    static UsageException malformed() {
        return new UsageException("a URL must look like https://host/path, with special characters percent-encoded");
    }

    static UsageException readOnly() {
        return new UsageException("an http:// or https:// location can only be read; write to a path, s3:// or gs://");
    }

    @Override
    public void requireWritable() {
        throw readOnly();
    }

    @Override
    public Store open(JobContext context) {
        return new HttpStore(this, context);
    }
}
