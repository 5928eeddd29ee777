package dev.millrace.testkit.google.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Route;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/// An HTTP server on 127.0.0.1. It closes the connection when its handler throws an [IOException].
public final class LoopbackServer implements AutoCloseable {
    private static final int BACKLOG = 512;

    static {
        // Otherwise each small answer waits 40 ms for a delayed acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("stand-in-http-", 0).daemon().factory());

    /// Port 0 picks a free one.
    public LoopbackServer(int port) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), BACKLOG);
    }

    public URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    public void start(Route.Handler handler) {
        server.createContext("/", exchange -> serve(exchange, handler));
        server.setExecutor(threads);
        server.start();
    }

    private static void serve(HttpExchange exchange, Route.Handler handler) throws IOException {
        var headers = new HashMap<String, String>();
        exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, String.join(",", values)));
        InputStream wire = exchange.getRequestBody();
        Response response =
                handler.handle(new Request(exchange.getRequestMethod(), exchange.getRequestURI(), headers, wire));
        // A client that is still sending would see a reset in place of the answer.
        wire.transferTo(OutputStream.nullOutputStream());
        response.headers().forEach(exchange.getResponseHeaders()::set);
        if (response.length() == 0) {
            exchange.sendResponseHeaders(response.status(), -1);
        } else {
            exchange.sendResponseHeaders(response.status(), Math.max(0, response.length()));
            send(response, exchange.getResponseBody());
        }
        exchange.close();
    }

    private static void send(Response response, OutputStream out) throws IOException {
        byte[] buffer = new byte[1 << 16];
        try (InputStream body = response.body().open()) {
            for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
                out.write(buffer, 0, count);
                out.flush();
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        threads.close();
    }
}
