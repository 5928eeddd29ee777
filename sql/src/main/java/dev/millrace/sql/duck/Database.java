package dev.millrace.sql.duck;

import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// An embedded DuckDB in memory, which reads no file or URL by itself and loads no extension. Its time zone is UTC.
///
/// A statement takes its threads and memory limit from its context, whose cancellation stops it. An exception from a
/// scan or a function reaches the caller as it is; DuckDB's own errors are [JobException]s of one line.
public final class Database implements AutoCloseable {
    /// Files keep this format when DuckDB is upgraded, so an older millrace can still read them.
    private static final String STORAGE_VERSION = "v1.5.0";

    private final CompletableFuture<Instance> instance = new CompletableFuture<>();
    private final Handles scans = new Handles();
    private final Set<String> signatures = ConcurrentHashMap.newKeySet();
    private final Queue<JavaFunction> unregistered = new ConcurrentLinkedQueue<>();
    private final Set<Execution> running = ConcurrentHashMap.newKeySet();
    private Resources lastResources = Resources.defaults();
    private boolean closed;

    private Database() {}

    /// Returns at once. DuckDB starts in the background, and the first statement waits for it.
    ///
    /// @param directory where files may be attached; it need not exist yet, and is not made
    public static Database open(@Nullable Path directory) {
        var database = new Database();
        Path allowed = directory == null ? null : directory.toAbsolutePath();
        var _ = database.instance.completeAsync(
                () -> new Instance(allowed), task -> Crew.newThread(0, task).start());
        return database;
    }

    /// Lets statements read the plan's rows. They convert only the columns that they use.
    public Scan scan(ReadPlan plan) {
        return new Scan(plan, scans);
    }

    /// Lets later statements call the function. Does nothing if one of that name and those arguments is known.
    public void register(JavaFunction function) {
        if (signatures.add(function.signature())) {
            unregistered.add(function);
        }
    }

    /// Makes the file's tables those of the catalog `alias`. Unless `readOnly`, a missing file is made, though not its
    /// directory. Any number of processes may read a file, or one may write it.
    public void attach(Path file, String alias, boolean readOnly) {
        String options = readOnly ? "READ_ONLY" : "STORAGE_VERSION " + DuckText.literal(STORAGE_VERSION);
        try {
            administer("ATTACH " + DuckText.literal(file.toAbsolutePath().toString()) + " AS "
                    + DuckText.identifier(alias) + " (TYPE duckdb, " + options + ")");
        } catch (JobException e) {
            if (String.valueOf(e.getMessage()).contains("Could not set lock")) {
                throw new JobException(file + " is in use by another process; try again when that has finished", e);
            }
            throw e;
        }
    }

    /// Writes out what is pending and lets other processes have the file. Does nothing if there is no such alias.
    public void detach(String alias) {
        administer("DETACH DATABASE IF EXISTS " + DuckText.identifier(alias));
    }

    public long execute(String sql, JobContext context) {
        return execute(sql, context, false);
    }

    /// Runs statements, and returns the rows that the last has changed. A transaction may span several calls.
    ///
    /// @param keepOrder whether scans give their rows in input order, which leaves DuckDB one thread to take them
    public long execute(String sql, JobContext context, boolean keepOrder) {
        var changed = new AtomicLong();
        var execution = new Execution(new Execution.Request(sql, context, keepOrder, false));
        start(execution, context, result -> changed.set(result.rowsChanged()));
        execution.await();
        return changed.get();
    }

    /// A query's result, in bounded memory. The query runs each time that the source's plan is opened, in this process.
    ///
    /// @param schema what the result must be; a different type or an undeclared NULL is an [IllegalStateException]
    /// @param inputs what the query reads, for the receipt; all rows count as the first one's
    /// @param keepOrder as for [#execute(String, JobContext, boolean)]
    public Source query(String sql, Schema schema, List<Input> inputs, boolean keepOrder) {
        List<Input> named = inputs.isEmpty() ? List.of(new Input("the query", 0, "")) : List.copyOf(inputs);
        return _ -> new QueryPlan(this, sql, schema, named, keepOrder);
    }

    /// A small result. Values are null, Boolean, Long (BigInteger for UBIGINT), Double, BigDecimal, String, byte[],
    /// LocalDate, Instant or UUID; cast other types, such as the HUGEINT of a sum.
    public List<List<@Nullable Object>> rows(String sql, JobContext context) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        var execution = new Execution(new Execution.Request(sql, context, false, false));
        start(execution, context, result -> {
            var reader = new ChunkReader(result.schema());
            for (long chunk = result.fetch(); chunk != 0; chunk = result.fetch()) {
                try {
                    rows.addAll(JavaValues.rows(reader.read(chunk)));
                } finally {
                    Api.DESTROY_DATA_CHUNK.release(chunk);
                }
            }
        });
        execution.await();
        return rows;
    }

    /// Waits for DuckDB, and returns a connection that the caller must close before this database.
    long connect(TableFunction table, Resources resources) {
        return Futures.await(instance).connect(table, resources, unregistered);
    }

    /// Stops what is running, detaches all files and frees the memory.
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        running.forEach(execution -> execution.stop(new JobException("the database was closed")));
        running.forEach(Execution::join);
        scans.clear();
        // A failure to start has been told to each statement that needed DuckDB.
        instance.handle((opened, _) -> Optional.ofNullable(opened)).join().ifPresent(Instance::close);
    }

    private void administer(String sql) {
        try (var context = new JobContext(lastResources(), Log.NONE)) {
            execute(sql, context);
        }
    }

    private synchronized Resources lastResources() {
        return lastResources;
    }

    private synchronized void start(Execution execution, JobContext context, Consumer<Result> reader) {
        if (closed) {
            throw new IllegalStateException("the database is closed");
        }
        lastResources = context.resources();
        execution.start(() -> Futures.await(instance), unregistered, reader);
        running.add(execution);
        execution.whenEnded(() -> running.remove(execution));
    }

    private record QueryPlan(Database database, String sql, Schema schema, List<Input> inputs, boolean keepOrder)
            implements ReadPlan {
        @Override
        public Feed open(int firstInput, int endInput, JobContext context) {
            if (firstInput != 0) {
                throw new IllegalArgumentException("a query's result cannot be read in parts");
            }
            var execution = new Execution(new Execution.Request(sql, context, keepOrder, true));
            var feed = new ResultFeed(schema, execution, context);
            database.start(execution, context, feed::fetchAll);
            return feed;
        }
    }
}
