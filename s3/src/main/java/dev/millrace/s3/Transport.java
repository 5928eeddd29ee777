package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.auth.BasicScheme;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.DefaultProxyRoutePlanner;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.routing.HttpRoutePlanner;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.TlsSocketStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.EntityTemplate;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import software.amazon.awssdk.http.Abortable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpRequest;
import software.amazon.awssdk.http.SdkHttpResponse;

/// Apache HttpClient, set up for bulk transfers. The SDK's own binding to it sends bodies 4 KiB at a time, waits for
/// ever on a peer that stops reading, and loads TLS whether or not it is used.
final class Transport implements SdkHttpClient {
    /// How long a transfer may make no progress.
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(5);

    /// Ranges and parts are bounded by their memory, far below this.
    private static final int MAX_CONNECTIONS = 4096;

    /// Connections are renewed now and then, to follow the service's addresses as it scales.
    private static final TimeValue CONNECTION_LIFE = TimeValue.ofMinutes(5);

    /// Made on first use.
    private static final class Tls {
        static final TlsSocketStrategy STRATEGY = DefaultClientTlsStrategy.createSystemDefault();
    }

    /// Spreads connections over all addresses of a host.
    private static final class ShuffledDns extends SystemDefaultDnsResolver {
        @Override
        public InetAddress[] resolve(String host) throws UnknownHostException {
            InetAddress[] addresses = super.resolve(host);
            Collections.shuffle(Arrays.asList(addresses));
            // Keeps the preferred family first, as the other may have no route.
            boolean preferIpv6 = Boolean.getBoolean("java.net.preferIPv6Addresses");
            Arrays.sort(addresses, Comparator.comparing(address -> (address instanceof Inet6Address) != preferIpv6));
            return addresses;
        }
    }

    private final Proxies proxies;
    private final Duration patience;
    private final CloseableHttpClient client;
    private volatile boolean answered;

    Transport(Proxies proxies, Duration patience) {
        this.proxies = proxies;
        this.patience = patience;
        var jvmRoutes = new SystemDefaultRoutePlanner(null);
        this.client = HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setMaxConnTotal(MAX_CONNECTIONS)
                        .setMaxConnPerRoute(MAX_CONNECTIONS)
                        .setDnsResolver(new ShuffledDns())
                        .setTlsSocketStrategy((socket, host, port, attachment, context) ->
                                Tls.STRATEGY.upgrade(socket, host, port, attachment, context))
                        .setDefaultSocketConfig(SocketConfig.custom()
                                .setSoTimeout(Timeout.of(patience))
                                .build())
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT_TIMEOUT)
                                .setSocketTimeout(Timeout.of(patience))
                                .setTimeToLive(CONNECTION_LIFE)
                                .build())
                        .build())
                .setRoutePlanner((target, context) -> proxies.choose(target.getSchemeName(), target.getHostName())
                        .map(proxy -> new DefaultProxyRoutePlanner(address(proxy)))
                        .map(HttpRoutePlanner.class::cast)
                        .orElse(jvmRoutes)
                        .determineRoute(target, context))
                .setDefaultRequestConfig(
                        RequestConfig.custom().setProtocolUpgradeEnabled(false).build())
                .setUserAgent("millrace")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableContentCompression()
                .disableCookieManagement()
                .disableConnectionState()
                .disableAuthCaching()
                .build();
    }

    private static HttpHost address(HttpProxy proxy) {
        int usualPort = proxy.https() ? 443 : 80;
        return new HttpHost(
                proxy.https() ? "https" : "http", proxy.host(), requireNonNullElse(proxy.port(), usualPort));
    }

    boolean hasAnswered() {
        return answered;
    }

    @Override
    public ExecutableHttpRequest prepareRequest(HttpExecuteRequest given) {
        SdkHttpRequest head = given.httpRequest();
        var request = new HttpUriRequestBase(head.method().name(), head.getUri());
        head.forEachHeader((name, values) -> {
            if (!name.equalsIgnoreCase(HttpHeaders.CONTENT_LENGTH)) {
                values.forEach(value -> request.addHeader(name, value));
            }
        });
        given.contentStreamProvider().ifPresent(content -> {
            long length = head.firstMatchingHeader(HttpHeaders.CONTENT_LENGTH)
                    .map(Long::parseLong)
                    .orElse(0L);
            request.setEntity(new EntityTemplate(length, null, null, new BodySender(content, request, patience)::send));
        });
        return new ExecutableHttpRequest() {
            @Override
            public HttpExecuteResponse call() throws IOException {
                ClassicHttpResponse response = client.executeOpen(null, request, context(head));
                answered = true;
                return convert(response, this);
            }

            @Override
            public void abort() {
                request.cancel();
            }
        };
    }

    /// Logs in to a proxy unasked, so that no part is sent twice.
    private HttpClientContext context(SdkHttpRequest head) {
        HttpClientContext context = HttpClientContext.create();
        proxies.choose(head.protocol(), head.host())
                .filter(proxy -> proxy.user() != null)
                .ifPresent(proxy -> {
                    String password =
                            proxy.password() == null ? "" : proxy.password().reveal();
                    var login = new BasicScheme();
                    login.initPreemptive(new UsernamePasswordCredentials(proxy.user(), password.toCharArray()));
                    context.resetAuthExchange(address(proxy), login);
                });
        return context;
    }

    private static HttpExecuteResponse convert(ClassicHttpResponse response, Abortable request) throws IOException {
        var head = SdkHttpResponse.builder().statusCode(response.getCode()).statusText(response.getReasonPhrase());
        response.headerIterator().forEachRemaining(header -> head.appendHeader(header.getName(), header.getValue()));
        HttpEntity body = response.getEntity();
        return HttpExecuteResponse.builder()
                .response(head.build())
                .responseBody(body == null ? null : AbortableInputStream.create(body.getContent(), request))
                .build();
    }

    /// Also breaks off the requests in flight.
    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }
}
