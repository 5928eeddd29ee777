package dev.millrace.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;

/// Answers just enough of S3 for the client's code to run: it holds one object, `in.csv`, and forgets every upload.
final class S3StandIn implements AutoCloseable {
    private static final String ETAG = "\"1\"";

    private final byte[] object;
    private final HttpServer server;

    S3StandIn(byte[] object) throws IOException {
        this.object = object;
        this.server =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::answer);
        server.start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            exchange.getResponseHeaders().set("ETag", ETAG);
            exchange.getResponseHeaders().set("Last-Modified", "Wed, 01 Jan 2020 00:00:00 GMT");
            exchange.getResponseHeaders().set("x-amz-checksum-algorithm", "CRC32");
            String range = exchange.getRequestHeaders().getFirst("Range");
            switch (exchange.getRequestMethod()) {
                case "HEAD" -> {
                    exchange.getResponseHeaders().set("Content-Length", Integer.toString(object.length));
                    exchange.sendResponseHeaders(
                            exchange.getRequestURI().getPath().endsWith("/in.csv") ? 200 : 404, -1);
                }
                case "GET" -> {
                    if (range == null) {
                        send(exchange, 200, listing().getBytes(UTF_8));
                    } else {
                        sendRange(exchange, range.substring("bytes=".length()));
                    }
                }
                case "POST" ->
                    send(exchange, 200, "<Result><UploadId>1</UploadId><ETag>1</ETag></Result>".getBytes(UTF_8));
                default -> exchange.sendResponseHeaders(200, -1);
            }
        }
    }

    private String listing() {
        return """
            <ListBucketResult><IsTruncated>false</IsTruncated>
            <Contents><Key>in.csv</Key><LastModified>2020-01-01T00:00:00.000Z</LastModified>
            <ETag>"1"</ETag><Size>%d</Size></Contents></ListBucketResult>
            """.formatted(object.length);
    }

    private void sendRange(HttpExchange exchange, String bounds) throws IOException {
        int first = Integer.parseInt(bounds.substring(0, bounds.indexOf('-')));
        int last = Integer.parseInt(bounds.substring(bounds.indexOf('-') + 1));
        exchange.getResponseHeaders().set("Content-Range", "bytes " + bounds + "/" + object.length);
        send(exchange, 206, Arrays.copyOfRange(object, first, last + 1));
    }

    private static void send(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
