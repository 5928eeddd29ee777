package dev.millrace.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.core.bytes.Words;
import dev.millrace.testkit.ClickHouse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// An HTTP interface on loopback, in front of the real server or of the current engine, that can spoil requests.
final class Gateway implements AutoCloseable {
    /// Runs the body of a request.
    interface Backend {
        Answer run(String parameters, byte[] body) throws IOException;
    }

    /// Handles one request in place of the gateway. A null answer drops the connection.
    interface Fault {
        @Nullable
        Answer strike(byte[] body, Function<byte[], Answer> forward) throws IOException;
    }

    /// @param cut whether the connection is dropped after the body
    record Answer(int status, byte[] body, boolean cut) {
        Answer(int status, String text) {
            this(status, text.getBytes(UTF_8), false);
        }
    }

    static final Fault DROP_REQUEST = (_, _) -> null;
    static final Fault LOSE_ANSWER = (body, forward) -> {
        forward.apply(body);
        return null;
    };

    private static final String FRAMED = "&decompress=1";
    private static final String NATIVE = " FORMAT Native\n";

    final List<String> statements = new CopyOnWriteArrayList<>();
    private final List<Map.Entry<String, Fault>> faults = new ArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Backend backend;

    Gateway(Backend backend) throws IOException {
        this.backend = backend;
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        http.start();
    }

    static Backend server(int port) {
        return (parameters, body) -> {
            var connection = (HttpURLConnection) URI.create("http://127.0.0.1:" + port + "/?" + parameters)
                    .toURL()
                    .openConnection();
            connection.setDoOutput(true);
            connection.setRequestProperty("Connection", "close");
            connection.setRequestProperty("Content-Type", "application/octet-stream");
            connection.getOutputStream().write(body);
            int status = connection.getResponseCode();
            try (InputStream in = status == 200 ? connection.getInputStream() : connection.getErrorStream()) {
                return new Answer(status, in.readAllBytes(), false);
            }
        };
    }

    /// The engine has no HTTP interface, so settings become `SET`, and the rows of an insert a file.
    static Backend engine(Path scratch) {
        return (parameters, body) -> {
            String sql = statement(body);
            try {
                for (String setting : parameters.split("&")) {
                    if (!setting.matches("(query_id|wait_end_of_query)=.*")) {
                        ClickHouse.query("SET " + setting.replace("=", " = '") + "'", "TSV");
                    }
                }
                if (sql.startsWith("INSERT")) {
                    byte[] rows = Arrays.copyOfRange(body, sql.getBytes(UTF_8).length, body.length);
                    Path file = Files.write(Files.createTempFile(scratch, "", ".native"), rows);
                    sql = sql.replace(NATIVE, " FROM INFILE " + ClickHouse.literal(file) + NATIVE);
                }
                return new Answer(200, ClickHouse.queryBytes(sql, sql.endsWith(NATIVE) ? "Native" : "TSV"), false);
            } catch (ClickHouse.QueryException e) {
                return new Answer(500, e.getMessage());
            }
        };
    }

    static String statement(byte[] body) {
        String text = new String(body, UTF_8);
        return text.contains(NATIVE) ? text.substring(0, text.indexOf(NATIVE) + NATIVE.length()) : text;
    }

    int port() {
        return http.getAddress().getPort();
    }

    /// The fault strikes the next statement in which the regular expression is found.
    synchronized void once(String pattern, Fault fault) {
        faults.add(Map.entry(pattern, fault));
    }

    private synchronized Fault faultFor(String sql) {
        for (int i = 0; i < faults.size(); i++) {
            if (Pattern.compile(faults.get(i).getKey()).matcher(sql).find()) {
                return faults.remove(i).getValue();
            }
        }
        return (body, forward) -> forward.apply(body);
    }

    synchronized boolean allStruck() {
        return faults.isEmpty();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String query = exchange.getRequestURI().getRawQuery();
        byte[] received = exchange.getRequestBody().readAllBytes();
        byte[] body = query.contains(FRAMED) ? unframe(received) : received;
        String sql = statement(body);
        statements.add(sql);
        Answer answer = faultFor(sql).strike(body, sent -> {
            try {
                return backend.run(query.replace(FRAMED, ""), sent);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        if (answer != null) {
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.getResponseHeaders().set("Connection", "close"); // As ClickHouse does, or it would be reused.
            exchange.sendResponseHeaders(answer.status, 0);
            exchange.getResponseBody().write(answer.body);
            exchange.getResponseBody().flush();
        }
        if (answer == null || answer.cut) {
            throw new IOException("dropped on purpose");
        }
        exchange.close();
    }

    /// Each frame has 21 bytes of checksum and header, the size of its data, and the data.
    private static byte[] unframe(byte[] frames) {
        var data = new ByteArrayOutputStream();
        for (int at = 0; at < frames.length; ) {
            int size = Words.getInt(frames, at + 21);
            data.write(frames, at + 25, size);
            at += 25 + size;
        }
        return data.toByteArray();
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }
}
