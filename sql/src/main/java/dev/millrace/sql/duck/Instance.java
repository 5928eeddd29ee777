package dev.millrace.sql.duck;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.runtime.Resources;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// DuckDB itself: its settings, its connections and the directory that it spills to. It starts no threads; see [Crew].
final class Instance implements AutoCloseable {
    private final Path spill;
    private final long database;
    private final Handles functions = new Handles();
    private final Deque<Long> idle = new ArrayDeque<>();
    private final Set<TableFunction> tables = new HashSet<>();
    private int busy;
    private Resources resources = Resources.defaults();

    /// @param directory the only place where files may be attached
    Instance(@Nullable Path directory) {
        Api.load();
        String temporary = requireNonNullElse(System.getenv("TMPDIR"), "");
        spill = Path.of(temporary.isEmpty() ? System.getProperty("java.io.tmpdir") : temporary)
                .resolve("millrace-"
                        + Long.toHexString(ThreadLocalRandom.current().nextLong()))
                .toAbsolutePath();
        database = open(Map.of(
                "autoinstall_known_extensions",
                "false",
                "autoload_known_extensions",
                "false",
                "allow_community_extensions",
                "false",
                "threads",
                Integer.toString(resources.threads()),
                "external_threads",
                Integer.toString(resources.threads()),
                "async_threads",
                "0",
                // Only detaching makes a checkpoint. One within a commit could fail a statement whose rows are kept.
                "checkpoint_threshold",
                "1000TB",
                "memory_limit",
                resources.memoryBytes() + "B",
                "temp_directory",
                makeSpillDirectory() ? spill.toString() : ""));
        long connection = connect();
        idle.push(connection);
        try {
            String allowed = directory == null ? "" : DuckText.literal(directory.toString());
            run(
                    connection,
                    "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'; SET allowed_directories = ["
                            + allowed + "]; SET enable_external_access = false");
            ScanFunction.register(connection);
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /// Without one, as on a read-only system, queries still run as long as they fit in memory.
    private boolean makeSpillDirectory() {
        try {
            Files.createDirectory(spill, NativeLibrary.ownerOnly(spill));
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static long open(Map<String, String> settings) {
        try (var scratch = new Scratch()) {
            long config = scratch.word(0);
            Api.require(Api.CREATE_CONFIG.call(config), "make a configuration");
            settings.forEach((name, value) -> Api.require(
                    Api.SET_CONFIG.call(Memory.word(config), scratch.text(name), scratch.text(value)), name));
            long opened = scratch.word(0);
            long error = scratch.word(0);
            boolean failed = Api.failed(Api.OPEN_EXT.call(0, opened, Memory.word(config), error));
            Api.DESTROY_CONFIG.call(config);
            if (failed) {
                RuntimeException failure = Failures.of(Memory.word(error));
                Api.FREE.call(Memory.word(error));
                throw failure;
            }
            return Memory.word(opened);
        }
    }

    /// A connection, lent to one statement.
    ///
    /// @param alone whether no other statement was running; only then have the statement's resources been applied
    record Lease(long database, long connection, boolean alone) {}

    /// Statements that follow each other get the same connection, and so can share a transaction.
    synchronized Lease lease(Resources wanted, Queue<JavaFunction> unregistered) {
        if (idle.isEmpty()) {
            idle.push(connect());
        }
        long connection = idle.getFirst();
        register(unregistered, connection);
        if (busy == 0) {
            apply(wanted, connection);
        }
        return new Lease(database, idle.pop(), busy++ == 0);
    }

    /// A connection that knows the functions, and that the caller must close.
    synchronized long connect(TableFunction table, Resources wanted, Queue<JavaFunction> unregistered) {
        long connection = connect();
        apply(wanted, connection);
        if (tables.add(table)) {
            table.register(connection);
        }
        register(unregistered, connection);
        return connection;
    }

    private void register(Queue<JavaFunction> unregistered, long connection) {
        for (JavaFunction function = unregistered.poll(); function != null; function = unregistered.poll()) {
            FunctionCall.register(function, connection, functions);
        }
    }

    synchronized void release(Lease lease) {
        busy--;
        if (lease.alone) {
            idle.addFirst(lease.connection);
        } else {
            idle.addLast(lease.connection);
        }
    }

    private void apply(Resources wanted, long connection) {
        if (wanted.threads() != resources.threads()) {
            // DuckDB refuses more external threads than threads, even for a moment.
            String all = "SET threads = " + wanted.threads() + ";";
            String external = "SET external_threads = " + wanted.threads() + ";";
            run(connection, wanted.threads() > resources.threads() ? all + external : external + all);
            resources = resources.withThreads(wanted.threads());
        }
        if (wanted.memoryBytes() != resources.memoryBytes()) {
            run(connection, "SET memory_limit = '" + wanted.memoryBytes() + "B'");
            resources = wanted;
        }
    }

    private long connect() {
        try (var scratch = new Scratch()) {
            long connection = scratch.word(0);
            Api.require(Api.CONNECT.call(database, connection), "connect");
            run(Memory.word(connection), "SET max_streaming_buffer_size = '1MB'");
            return Memory.word(connection);
        }
    }

    static void run(long connection, String sql) {
        try (var scratch = new Scratch()) {
            MemorySegment result = scratch.result();
            try {
                if (Api.failed(Api.QUERY.call(connection, scratch.text(sql), result.address()))) {
                    throw Failures.of(Api.RESULT_ERROR.call(result.address()));
                }
            } finally {
                Api.DESTROY_RESULT.call(result.address());
            }
        }
    }

    /// No statement may be running. DuckDB removes what it has spilled.
    @Override
    public synchronized void close() {
        idle.forEach(Api.DISCONNECT::release);
        idle.clear();
        Api.CLOSE.release(database);
        functions.clear();
        var _ = spill.toFile().delete();
    }
}
