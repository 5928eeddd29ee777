package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpCopyTest {
    @Test
    void copiesUrlsByTheirNamesAndKeepsSecretsOutOfTheReceipt(@TempDir Path directory) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(Cli.gzip("target\n" + exchange.getRequestURI() + "\n"));
            }
        });
        server.start();
        String host = "127.0.0.1:" + server.getAddress().getPort();
        Path out = directory.resolve("out.csv");
        Path receipt = directory.resolve("receipt.json");
        try {
            Cli.Result result = Cli.run(
                    "copy",
                    "http://me:hunter2@" + host + "/{1..2}.csv.gz?key=hunter2",
                    out,
                    "--all-text",
                    "--report",
                    receipt,
                    "-l",
                    "trace");

            assertThat(result.status()).as(result.err()).isZero();
            assertThat(out).hasContent("target\n/1.csv.gz?key=hunter2\n/2.csv.gz?key=hunter2\n");
            assertThat(result.err() + Files.readString(receipt))
                    .contains("http://" + host + "/2.csv.gz")
                    .doesNotContain("hunter2");
        } finally {
            server.stop(0);
        }
    }
}
