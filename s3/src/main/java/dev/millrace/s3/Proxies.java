package dev.millrace.s3;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Chooses the proxy for a host: the configured one; else that of `https_proxy` or `http_proxy`, unless `no_proxy`
/// names the host; else the JVM's.
final class Proxies {
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[?::1]?");

    private final @Nullable HttpProxy configured;
    private final Map<String, String> environment;

    Proxies(@Nullable HttpProxy configured, Map<String, String> environment) {
        this.configured = configured;
        this.environment = environment;
    }

    /// Returns nothing to leave the choice to the JVM.
    Optional<HttpProxy> choose(String scheme, String host) {
        if (configured != null) {
            return Optional.of(configured);
        }
        String name = scheme + "_proxy";
        return variable(name).filter(_ -> !isExempt(host)).map(url -> parse(name, url));
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.getOrDefault(name, environment.get(name.toUpperCase(Locale.ROOT))))
                .filter(value -> !value.isBlank());
    }

    /// An entry of `no_proxy` stands for a host and for all below it.
    private boolean isExempt(String host) {
        String dotted = "." + host.toLowerCase(Locale.ROOT);
        return LOOPBACK.matcher(host).matches()
                || variable("no_proxy").stream()
                        .flatMap(list ->
                                Arrays.stream(list.toLowerCase(Locale.ROOT).split("[,\\s]+")))
                        .anyMatch(entry ->
                                entry.equals("*") || dotted.endsWith("." + entry.replaceFirst("^\\*?\\.", "")));
    }

    private static HttpProxy parse(String name, String text) {
        try {
            URI url = new URI(text.contains("://") ? text : "http://" + text);
            boolean https = "https".equalsIgnoreCase(url.getScheme());
            if (url.getHost() == null || !(https || "http".equalsIgnoreCase(url.getScheme()))) {
                throw malformed(name);
            }
            String[] login = url.getUserInfo() == null
                    ? new String[0]
                    : url.getUserInfo().split(":", 2);
            return new HttpProxy(
                    url.getHost(),
                    url.getPort() < 0 ? null : url.getPort(),
                    https,
                    login.length > 0 ? login[0] : null,
                    login.length > 1 ? new Secret(login[1]) : null);
        } catch (URISyntaxException _) {
            throw malformed(name);
        }
    }

    /// Leaves the text out, as it may hold a password.
    private static UsageException malformed(String name) {
        return new UsageException("the variable " + name + " must look like http://host:port");
    }
}
