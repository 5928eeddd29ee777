package dev.millrace.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.zip.CRC32C;

/// Answers just enough of Cloud Storage and BigQuery for the clients' code to run: it forgets every upload, and says
/// that each job has succeeded and that each table has `rows` rows.
final class GoogleStandIn implements AutoCloseable {
    private final int rows;
    private final HttpServer server;

    GoogleStandIn(int rows) throws IOException {
        this.rows = rows;
        this.server =
                HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::answer);
        server.start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /// A new service account's key, whose tokens come from this server.
    String key() throws GeneralSecurityException {
        byte[] secret = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        return """
                {"type": "service_account", "project_id": "training", "client_id": "1", "client_email": "training",
                 "private_key_id": "1", "token_uri": "%1$s/token",
                 "private_key": "-----BEGIN %2$s-----\\n%3$s\\n-----END %2$s-----\\n"}
                """.formatted(endpoint(), "PRIVATE KEY", Base64.getEncoder().encodeToString(secret));
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            byte[] json = resource(exchange.getRequestURI().getPath(), body).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.getResponseHeaders().set("Location", endpoint() + "/session");
            exchange.sendResponseHeaders(
                    exchange.getRequestURI().getPath().endsWith("/tables/missing") ? 404 : 200, json.length);
            exchange.getResponseBody().write(json);
        }
    }

    private String resource(String path, byte[] body) {
        if (path.equals("/token")) {
            return "{\"access_token\": \"training\", \"expires_in\": 3600}";
        }
        if (path.equals("/session")) {
            var crc = new CRC32C();
            crc.update(body);
            byte[] checksum = ByteBuffer.allocate(Integer.BYTES)
                    .putInt((int) crc.getValue())
                    .array();
            return "{\"size\": \"%d\", \"crc32c\": \"%s\"}"
                    .formatted(body.length, Base64.getEncoder().encodeToString(checksum));
        }
        if (path.contains("/jobs")) {
            return """
                    {"jobReference": {"jobId": "1"}, "status": {"state": "DONE"}, "statistics": {"load": {}}}""";
        }
        return """
                {"numRows": "%d", "schema": {"fields": [{"name": "id", "type": "INTEGER"}]},
                 "permissions": ["bigquery.tables.update", "bigquery.tables.updateData", "bigquery.tables.getData"],
                 "error": {"errors": [{"reason": "notFound"}]}}""".formatted(rows);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
