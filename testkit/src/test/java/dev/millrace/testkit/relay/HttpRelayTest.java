package dev.millrace.testkit.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.testkit.Minio;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class HttpRelayTest {
    private final CountDownLatch abandoned = new CountDownLatch(1);
    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private HttpRelay link;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
        server.createContext("/echo", exchange -> {
            try (exchange) {
                byte[] body = exchange.getRequestBody().readAllBytes();
                received.add(new String(body, US_ASCII));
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
        link = new HttpRelay(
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
        link = new HttpRelay(
                URI.create("http://127.0.0.1:" + server.getAddress().getPort()), Duration.ZERO, 1_000_000);

        long start = System.nanoTime();
        try (Socket socket = send("PUT /sink HTTP/1.0\r\nContent-Length: 500000\r\n\r\n" + "x".repeat(500_000))) {
            assertThat(socket.getInputStream()).asString(US_ASCII).startsWith("HTTP/1.1 204");
        }

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(500));
    }

    @Test
    void spoilsOnlyTheChosenRequestOfAConnection() {
        link.plan(Mishaps.first(1, request -> request.opening().equals("two"), Mishap.Wire.DAMAGE_REQUEST));

        assertThat(echoes("one", "two", "two")).containsExactly("one", "twn", "two");
    }

    @Test
    void answersInTheServersPlace() {
        link.plan(Mishaps.first(1, _ -> true, new Mishap.Answer(503, "text/plain", "busy")));

        assertThat(echoes("x".repeat(3_000_000), "next")).containsExactly("busy", "next");
        assertThat(received).containsExactly("next");
    }

    @Test
    void breaksAnExchangeBeforeOrAfterItTakesEffect() {
        Map<String, Mishap> byBody = Map.of(
                "reset", Mishap.Wire.RESET,
                "cut request", Mishap.Wire.CUT_REQUEST,
                "cut answer", Mishap.Wire.CUT_ANSWER,
                "lost", Mishap.LOSE_ANSWER,
                "stalled", new Mishap.Stall(Duration.ofMillis(5), true));
        link.plan(request -> byBody.get(request.opening()));

        assertThat(echoes("reset", "cut request", "cut answer", "lost", "stalled"))
                .containsExactly("broken", "broken", "broken", "broken", "stalled");
        assertThat(received).containsExactly("cut answer", "lost", "stalled");
    }

    @Test
    void shortensAPageOfMinio() throws IOException {
        Minio minio = Minio.shared();
        String bucket = minio.newBucket();
        minio.put(bucket, "a", new byte[1]);
        minio.put(bucket, "b", new byte[1]);
        link.close();
        link = new HttpRelay(minio.endpoint());
        link.plan(_ -> Service.SHORT_S3_PAGE);

        try (InputStream page =
                link.endpoint().resolve("/" + bucket + "?list-type=2").toURL().openStream()) {
            assertThat(page)
                    .asString(US_ASCII)
                    .contains("<Key>a<", "<IsTruncated>true")
                    .doesNotContain("<Key>b<");
        }
    }

    private List<String> echoes(String... bodies) {
        try (HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return Stream.of(bodies)
                    .map(body -> echo(client, body.getBytes(US_ASCII))
                            .handle((bytes, failure) -> failure == null ? new String(bytes, US_ASCII) : "broken")
                            .join())
                    .toList();
        }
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
