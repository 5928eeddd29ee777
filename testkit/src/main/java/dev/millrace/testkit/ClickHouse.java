package dev.millrace.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// ClickHouse's own engine, as an independent judge of what millrace reads and writes. It runs in UTC, in one Node
/// process that starts with the first query and ends with the JVM. Queries from several threads take turns.
public final class ClickHouse {
    /// ClickHouse refused a statement. The message is its own.
    public static final class QueryException extends RuntimeException {
        private QueryException(String message) {
            super(message);
        }
    }

    private static @Nullable Process engine;

    private ClickHouse() {}

    /// Returns the result in a text format, such as `CSV` or `JSONEachRow`.
    public static String query(String sql, String format) {
        return new String(queryBytes(sql, format), UTF_8);
    }

    /// Returns the result in any format, byte for byte.
    public static synchronized byte[] queryBytes(String sql, String format) {
        try {
            if (engine == null || !engine.isAlive()) {
                engine = start();
            }
            String request = format + " " + Base64.getEncoder().encodeToString(sql.getBytes(UTF_8)) + "\n";
            engine.getOutputStream().write(request.getBytes(UTF_8));
            engine.getOutputStream().flush();
            var answer = new DataInputStream(engine.getInputStream());
            boolean failed = answer.readBoolean();
            byte[] result = new byte[answer.readInt()];
            answer.readFully(result);
            if (failed) {
                throw new QueryException(new String(result, UTF_8));
            }
            return result;
        } catch (IOException e) {
            throw new UncheckedIOException("the ClickHouse process failed on: " + sql, e);
        }
    }

    /// Quotes text, such as a path or a schema, for use in a statement.
    public static String literal(Object text) {
        return "'" + text.toString().replace("\\", "\\\\").replace("'", "\\'") + "'";
    }

    /// The process is killed with the JVM: once it has used S3 it never ends by itself, and would hold Maven's pipes
    /// open.
    private static Process start() throws IOException {
        Path module = Tools.directory().resolve("chdb/node_modules/chdb");
        Path node = Tools.onPath("node")
                .filter(_ -> Files.isDirectory(module))
                .orElseThrow(() -> Tools.missing("clickhouse"));
        try (InputStream script = requireNonNull(ClickHouse.class.getResourceAsStream("clickhouse.js"))) {
            var command = new ProcessBuilder(
                    node.toString(), "-e", new String(script.readAllBytes(), UTF_8), module.toString());
            command.environment()
                    .putAll(Map.of("TZ", "UTC", "AWS_EC2_METADATA_DISABLED", "true", "NO_GCE_CHECK", "true"));
            Process started =
                    command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
            Runtime.getRuntime().addShutdownHook(new Thread(started::destroyForcibly));
            return started;
        }
    }
}
