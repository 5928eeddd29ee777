package dev.millrace.bench.link;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SlowLinkTest {
    private final CountDownLatch abandoned = new CountDownLatch(1);
    private HttpServer server;
    private SlowLink link;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/echo", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(body);
            }
        });
        server.createContext("/endless", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                while (true) {
                    exchange.getResponseBody().write(new byte[1 << 16]);
                }
            } finally {
                abandoned.countDown();
            }
        });
        server.start();
        link = new SlowLink(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), Duration.ofMillis(1), 1 << 30);
    }

    @AfterEach
    void stop() throws IOException {
        link.close();
        server.stop(0);
    }

    @Test
    void carriesConcurrentAndRepeatedExchangesUnchanged() {
        var random = new Random(1);
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            for (int size : new int[] {0, 1, 1_500_001, 70_000}) {
                var exchanges = Stream.generate(() -> {
                            byte[] body = new byte[size];
                            random.nextBytes(body);
                            return echo(client, body)
                                    .thenAccept(echoed -> assertThat(echoed).isEqualTo(body));
                        })
                        .limit(4)
                        .toList();
                exchanges.forEach(CompletableFuture::join);
            }
        }
    }

    @Test
    void answersAClientThatHasClosedItsSendingSide() throws IOException {
        try (Socket socket = send("POST /echo HTTP/1.0\r\nContent-Length: 5\r\n\r\nhello")) {
            socket.shutdownOutput();

            assertThat(socket.getInputStream())
                    .asString(US_ASCII)
                    .startsWith("HTTP/1.1 200")
                    .endsWith("hello");
        }
    }

    @Test
    void hangsUpOnTheServerWhenTheClientAbandonsADownload() throws IOException, InterruptedException {
        try (Socket socket = send("GET /endless HTTP/1.0\r\n\r\n")) {
            assertThat(socket.getInputStream().readNBytes(100_000)).hasSize(100_000);
        }

        assertThat(abandoned.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void capsUploads() throws IOException {
        server.createContext("/sink", exchange -> {
            try (exchange) {
                exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
                exchange.sendResponseHeaders(204, -1);
            }
        });
        link.close();
        link = new SlowLink(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), Duration.ZERO, 1_000_000);

        long start = System.nanoTime();
        try (Socket socket = send("PUT /sink HTTP/1.0\r\nContent-Length: 500000\r\n\r\n" + "x".repeat(500_000))) {
            assertThat(socket.getInputStream()).asString(US_ASCII).startsWith("HTTP/1.1 204");
        }

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
    }

    private CompletableFuture<byte[]> echo(HttpClient client, byte[] body) {
        var request = HttpRequest.newBuilder(link.endpoint().resolve("/echo"))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray())
                .thenApply(HttpResponse::body);
    }

    private Socket send(String request) throws IOException {
        var socket = new Socket(link.endpoint().getHost(), link.endpoint().getPort());
        socket.getOutputStream().write(request.getBytes(US_ASCII));
        return socket;
    }
}
