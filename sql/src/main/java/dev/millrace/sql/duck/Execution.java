package dev.millrace.sql.duck;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Stage;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One run of some SQL, on a thread of its own with a [Crew] beside it.
final class Execution {
    /// @param streams whether the result is made as it is fetched
    record Request(String sql, JobContext context, boolean keepOrder, boolean streams) {}

    // Members of `duckdb_pending_state`.
    private static final int READY = 0;
    private static final int FAILED = 2;
    private static final int NO_TASKS = 3;

    private static final ThreadLocal<@Nullable Execution> CURRENT = new ThreadLocal<>();

    private final Request request;
    private final Meter meter;
    private final Handles handles = new Handles();
    private final Feeds feeds;
    private final CompletableFuture<Optional<Throwable>> ended = new CompletableFuture<>();
    private volatile @Nullable RuntimeException stopReason;

    /// Interrupts the statement while it runs. Guarded by this object's monitor.
    private @Nullable Runnable interrupter;

    Execution(Request request) {
        this.request = request;
        this.meter = request.context.meter();
        this.feeds = new Feeds(request.context, request.keepOrder);
    }

    /// The execution whose SQL this thread is binding.
    static Execution current() {
        return requireNonNull(CURRENT.get());
    }

    /// Valid until the execution ends.
    Handles handles() {
        return handles;
    }

    Feeds feeds() {
        return feeds;
    }

    /// Gives the result of the last statement to `reader`, on the execution's thread.
    void start(Supplier<Instance> instance, Queue<JavaFunction> unregistered, Consumer<Result> reader) {
        request.context.cancellation().onCancel(this::stop);
        Crew.newThread(0, () -> {
                    CURRENT.set(this);
                    try {
                        run(instance.get(), unregistered, reader);
                        ended.complete(Optional.empty());
                    } catch (RuntimeException | Error e) {
                        ended.complete(Optional.of(requireNonNullElse(stopReason, feeds.earliest(e))));
                    }
                })
                .start();
    }

    /// Makes the execution fail with `reason`, unless it is as good as done.
    synchronized void stop(RuntimeException reason) {
        stopReason = requireNonNullElse(stopReason, reason);
        if (interrupter != null) {
            interrupter.run();
        }
    }

    /// Runs `action` once all the threads have ended and all the feeds are closed.
    void whenEnded(Runnable action) {
        var _ = ended.thenRun(action);
    }

    /// Waits for the end, whatever happens meanwhile, and returns the failure.
    Optional<Throwable> join() {
        return ended.join();
    }

    /// Waits for the end and throws the failure. An interrupt stops the execution.
    void await() {
        try {
            Futures.await(ended);
        } catch (JobException interrupted) {
            stop(interrupted);
        }
        join().ifPresent(failure -> {
            throw Futures.unchecked(failure);
        });
    }

    void throwIfStopped() {
        RuntimeException reason = stopReason;
        if (reason != null) {
            throw reason;
        }
    }

    private void run(Instance instance, Queue<JavaFunction> unregistered, Consumer<Result> reader) {
        Resources resources = request.context.resources();
        Instance.Lease lease = instance.lease(resources, unregistered);
        // A crew takes the tasks of any statement, so a second one could wait for a task that waits for it.
        try (feeds;
                var crew = new Crew(lease.database(), lease.alone() ? resources.threads() - 1 : 0, meter)) {
            Thread thread = Thread.currentThread();
            crew.start();
            setInterrupter(() -> {
                Api.INTERRUPT.call(lease.connection());
                thread.interrupt();
                crew.interrupt();
            });
            try {
                runAll(lease.connection(), reader);
            } finally {
                setInterrupter(null);
                var _ = Thread.interrupted(); // It must not cut the closing of the feeds short.
            }
        } finally {
            handles.clear();
            instance.release(lease);
        }
    }

    private synchronized void setInterrupter(@Nullable Runnable action) {
        interrupter = action;
    }

    private void runAll(long connection, Consumer<Result> reader) {
        if (request.sql.indexOf('\0') >= 0) {
            throw new IllegalArgumentException("a NUL would cut the SQL short");
        }
        try (var scratch = new Scratch()) {
            long extracted = scratch.word(0);
            long count = Api.EXTRACT_STATEMENTS.call(connection, scratch.text(request.sql), extracted);
            try {
                if (count == 0) {
                    throw Failures.of(Api.EXTRACT_STATEMENTS_ERROR.call(Memory.word(extracted)));
                }
                for (long index = 0; index < count; index++) {
                    throwIfStopped();
                    runOne(connection, Memory.word(extracted), index, index == count - 1 ? reader : null);
                }
            } finally {
                Api.DESTROY_EXTRACTED.call(extracted);
            }
        }
    }

    private void runOne(long connection, long extracted, long index, @Nullable Consumer<Result> reader) {
        try (var scratch = new Scratch()) {
            long prepared = scratch.word(0);
            long pending = scratch.word(0);
            var result = new Result(scratch.result(), meter);
            try {
                try (var _ = meter.busy(Stage.QUERY)) {
                    if (Api.failed(Api.PREPARE_EXTRACTED_STATEMENT.call(connection, extracted, index, prepared))) {
                        throw Failures.of(Api.PREPARE_ERROR.call(Memory.word(prepared)));
                    }
                    Api begin =
                            request.streams && reader != null ? Api.PENDING_PREPARED_STREAMING : Api.PENDING_PREPARED;
                    if (Api.failed(begin.call(Memory.word(prepared), pending))) {
                        throw Failures.of(Api.PENDING_ERROR.call(Memory.word(pending)));
                    }
                }
                work(connection, Memory.word(pending), result);
                if (reader != null) {
                    read(result, reader);
                }
            } finally {
                Api.DESTROY_RESULT.call(result.struct().address());
                Api.DESTROY_PENDING.call(pending);
                Api.DESTROY_PREPARE.call(prepared);
            }
        }
    }

    /// Runs tasks until the result is ready. DuckDB's own loop would spin while the crew has the last of them.
    private void work(long connection, long pending, Result result) {
        long napNanos = 0;
        int state;
        do {
            if (stopReason != null) {
                Api.INTERRUPT.call(connection); // DuckDB forgets one that came before the statement began.
            }
            try (var _ = meter.busy(Stage.QUERY)) {
                state = (int) Api.PENDING_EXECUTE_TASK.call(pending);
            }
            napNanos = state == NO_TASKS ? Crew.nap(napNanos) : 0;
        } while (state != READY && state != FAILED);
        if (state == FAILED) {
            throw Failures.of(Api.PENDING_ERROR.call(pending));
        }
        try (var _ = meter.busy(Stage.QUERY)) {
            if (Api.failed(Api.EXECUTE_PENDING.call(pending, result.struct().address()))) {
                throw Failures.of(Api.RESULT_ERROR.call(result.struct().address()));
            }
        }
    }

    private synchronized void interrupt() {
        requireNonNull(interrupter).run();
    }

    private void read(Result result, Consumer<Result> reader) {
        try {
            reader.accept(result);
        } catch (RuntimeException | Error e) {
            interrupt();
            result.drain();
            throw e;
        }
    }
}
