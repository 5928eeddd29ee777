package dev.millrace.core.http;

import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.core.runtime.Cancellation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Serves the same bytes at every path, on loopback, as a test tells it to.
final class WebServer implements AutoCloseable {
    record Seen(String target, String range, String authorization, String token) {}

    final List<Seen> seen = new CopyOnWriteArrayList<>();
    final AtomicInteger mostAtOnce = new AtomicInteger();
    final AtomicInteger cutsLeft = new AtomicInteger();
    volatile Map<String, String> versionHeaders = Map.of("ETag", "\"1\"");
    volatile boolean ranges = true;
    volatile boolean chunked;
    volatile boolean stallsAtCut;
    volatile Duration delay = Duration.ZERO;

    private final byte[] content;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicInteger active = new AtomicInteger();

    WebServer(byte[] content) throws IOException {
        this.content = content;
        this.server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(threads);
        route("/", this::serve);
        server.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    void answer(String path, int status, String location) {
        route(path, exchange -> {
            exchange.getResponseHeaders().set("Location", location);
            exchange.sendResponseHeaders(status, -1);
        });
    }

    private void route(String path, HttpHandler handler) {
        server.createContext(path, exchange -> {
            seen.add(new Seen(
                    exchange.getRequestURI().toString(),
                    header(exchange, "Range"),
                    header(exchange, "Authorization"),
                    header(exchange, "X-Token")));
            handler.handle(exchange);
            exchange.close();
        });
    }

    private static String header(HttpExchange exchange, String name) {
        return requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    private void serve(HttpExchange exchange) throws IOException {
        mostAtOnce.accumulateAndGet(active.incrementAndGet(), Math::max);
        new Cancellation().sleep(delay);
        active.decrementAndGet();
        versionHeaders.forEach(exchange.getResponseHeaders()::set);
        Matcher range = Pattern.compile("bytes=(\\d+)-(\\d+)").matcher(header(exchange, "Range"));
        boolean partial = ranges && range.matches();
        int start = partial ? Integer.parseInt(range.group(1)) : 0;
        int length = partial ? Integer.parseInt(range.group(2)) + 1 - start : content.length;
        if (partial) {
            exchange.getResponseHeaders()
                    .set("Content-Range", "bytes " + start + "-" + range.group(2) + "/" + content.length);
        }
        exchange.sendResponseHeaders(partial ? 206 : 200, chunked ? 0 : length);
        boolean cut = cutsLeft.getAndDecrement() > 0;
        exchange.getResponseBody().write(content, start, cut ? length / 2 : length);
        if (cut) {
            exchange.getResponseBody().flush();
            new Cancellation().sleep(Duration.ofSeconds(stallsAtCut ? 60 : 0));
            throw new IOException("drops the connection");
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
