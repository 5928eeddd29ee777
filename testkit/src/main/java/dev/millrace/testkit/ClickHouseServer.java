package dev.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Debian's ClickHouse server on a free loopback port, in UTC. Its user `default` has no password.
public final class ClickHouseServer {
    public static final String USER = "loader";
    public static final String PASSWORD = "pä/ss@word";

    private static final String PROGRAM = "usr/sbin/clickhouse-server";
    private static final Duration START_LIMIT = Duration.ofMinutes(1);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(25);
    private static @Nullable ClickHouseServer shared;

    private final AtomicInteger databases = new AtomicInteger();
    private final Path scratch = Files.createTempDirectory("millrace-clickhouse");
    private final int port = Tools.freePort();
    private final Process server;

    private ClickHouseServer(Path root) throws IOException {
        try (InputStream template = requireNonNull(getClass().getResourceAsStream("clickhouse-server.xml"))) {
            String config = new String(template.readAllBytes(), UTF_8).replace("@PORT@", Integer.toString(port));
            Files.writeString(scratch.resolve("config.xml"), config);
        }
        var command = new ProcessBuilder(root.resolve(PROGRAM).toString(), "--config-file=config.xml");
        command.environment().put("LD_LIBRARY_PATH", Tools.libraries(root));
        this.server = command.directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("log").toFile())
                .start();
    }

    /// The one server of this JVM's tests; take a [#newDatabase] for each. Call this outside static initialisers, where
    /// a missing server would fail the class instead of skipping it.
    public static synchronized ClickHouseServer shared() {
        if (shared == null) {
            Path root = Stream.of(Tools.directory().resolve("clickhouse-server"), Path.of("/"))
                    .filter(directory -> Files.isExecutable(directory.resolve(PROGRAM)))
                    .findFirst()
                    .orElseThrow(() -> Tools.missing("clickhouse-server"));
            try {
                var started = new ClickHouseServer(root);
                Runtime.getRuntime().addShutdownHook(new Thread(started::stop));
                started.awaitReady();
                shared = started;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return shared;
    }

    private void awaitReady() throws IOException {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (true) {
            try {
                query("SELECT 1");
                return;
            } catch (UncheckedIOException e) {
                if (!server.isAlive() || Instant.now().isAfter(deadline)) {
                    throw new IOException("ClickHouse did not start: " + Files.readString(scratch.resolve("log")), e);
                }
                LockSupport.parkNanos(POLL_INTERVAL.toNanos());
            }
        }
    }

    /// That of the HTTP interface, on 127.0.0.1.
    public int port() {
        return port;
    }

    /// Makes a database with a name that this JVM has not used, and returns the name.
    public String newDatabase() {
        String name = "db" + databases.incrementAndGet();
        query("CREATE DATABASE " + name);
        return name;
    }

    /// Returns the result, which is tab-separated unless the statement names a format.
    public String query(String sql) {
        try {
            var connection = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/?wait_end_of_query=1")
                    .toURL()
                    .openConnection();
            connection.setDoOutput(true);
            connection.setRequestProperty("Connection", "close");
            connection.getOutputStream().write(sql.getBytes(UTF_8));
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IllegalStateException(
                        new String(connection.getErrorStream().readAllBytes(), UTF_8));
            }
            try (InputStream result = connection.getInputStream()) {
                return new String(result.readAllBytes(), UTF_8);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void stop() {
        server.destroyForcibly().onExit().join();
        Tools.deleteTree(scratch);
    }
}
