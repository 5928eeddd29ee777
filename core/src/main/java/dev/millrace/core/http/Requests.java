package dev.millrace.core.http;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Retrier;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Sends GET requests, follows their redirects and judges their failures. Safe for many threads.
final class Requests implements Retrier.Judge {
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    /// An answer that is of no use. Nothing of the server's own text is shown, as it may repeat the query.
    static final class Refusal extends RuntimeException {
        private final Fault.Kind kind;
        private final Duration retryAfter;

        Refusal(HttpResponse<?> answer) {
            super("the server answered with status " + answer.statusCode(), null, false, false);
            this.kind = Fault.Kind.of(answer.statusCode());
            this.retryAfter = Duration.ofSeconds(answer.headers()
                    .firstValue("Retry-After")
                    .filter(seconds -> seconds.matches("\\d{1,9}"))
                    .map(Integer::parseInt)
                    .orElse(0));
        }

        Refusal(String reason) {
            super(reason, null, false, false);
            this.kind = Fault.Kind.FINAL;
            this.retryAfter = Duration.ZERO;
        }
    }

    private final HttpSite site;
    private final HttpClient client;
    private volatile boolean answered;

    Requests(HttpSite site) {
        this.site = site;
        // HTTP/2 would put all the ranges on one connection.
        this.client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(site.patience())
                .build();
    }

    /// The caller closes the body.
    HttpResponse<InputStream> get(URI first, Map<String, String> headers) throws IOException {
        URI uri = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpResponse<InputStream> response = send(uri, headers, origin(uri).equals(origin(first)));
            if (!REDIRECTS.contains(response.statusCode())) {
                return response;
            }
            response.body().close();
            uri = redirect(uri, response);
        }
        throw new Refusal("the server redirected more than " + MAX_REDIRECTS + " times");
    }

    private HttpResponse<InputStream> send(URI uri, Map<String, String> headers, boolean trusted) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri)
                .timeout(site.patience())
                .header("User-Agent", "millrace")
                .header("Accept-Encoding", "identity");
        headers.forEach(request::header);
        if (trusted) {
            site.headers().forEach((name, value) -> request.setHeader(name, value.reveal()));
        }
        try {
            HttpResponse<InputStream> response =
                    client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            answered = true;
            return response;
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        } catch (IllegalArgumentException _) {
            throw new Refusal("the address or the server's answer is malformed");
        }
    }

    private static URI redirect(URI from, HttpResponse<InputStream> response) {
        URI to = response.headers()
                .firstValue("Location")
                .map(location -> location.startsWith("?") ? from.getRawPath() + location : location)
                .flatMap(Addresses::parse)
                .map(from::resolve)
                .filter(uri -> uri.getHost() != null && uri.getScheme().matches("(?i)https?"))
                .orElseThrow(() -> new Refusal("the server redirected to no http or https address"));
        if (isSecure(from) && !isSecure(to)) {
            throw new Refusal("the server redirected from https to http");
        }
        return to;
    }

    private static boolean isSecure(URI uri) {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    private static String origin(URI uri) {
        int port = uri.getPort() >= 0 ? uri.getPort() : isSecure(uri) ? 443 : 80;
        return (uri.getScheme() + "://" + uri.getHost() + ":" + port).toLowerCase(Locale.ROOT);
    }

    @Override
    public Optional<Fault> judge(Exception failure) {
        return Optional.ofNullable(
                switch (failure) {
                    case Refusal refusal ->
                        new Fault(refusal.kind, requireNonNull(refusal.getMessage()), refusal.retryAfter);
                    case java.net.ConnectException _, HttpConnectTimeoutException _ ->
                        new Fault(
                                Fault.Kind.UNREACHABLE,
                                "no connection could be made; check the address and the network");
                    case HttpTimeoutException _ -> new Fault(Fault.Kind.PASSING, "the server did not answer in time");
                    case IOException _ -> Fault.ofTransport(failure, Requests::redact);
                    default -> null;
                });
    }

    /// The client quotes what it cannot parse, which may be an echo of the request.
    private static String redact(String text) {
        return text.replaceFirst("(?s)[\"?].*", "...");
    }

    @Override
    public boolean hasAnswered() {
        return answered;
    }

    void close() {
        client.shutdownNow();
    }
}
