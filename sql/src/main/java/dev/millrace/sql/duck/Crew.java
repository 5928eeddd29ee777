package dev.millrace.sql.duck;

import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/// The threads that run DuckDB's tasks for a statement. They are ours rather than DuckDB's, so that their time can be
/// metered and their waits for input interrupted.
final class Crew implements AutoCloseable {
    /// DuckDB walks expressions by recursion, and native code that overruns its stack ends the process.
    private static final long STACK_BYTES = 64L << 20;

    private static final long MIN_NAP_NANOS = 20_000;
    private static final long MAX_NAP_NANOS = 1_000_000;

    private final List<Thread> threads = new ArrayList<>();
    private final Meter meter;
    private final long database;
    private final Semaphore ended = new Semaphore(0);
    private int started;
    private volatile boolean dismissed;

    Crew(long database, int size, Meter meter) {
        this.database = database;
        this.meter = meter;
        for (int i = 1; i <= size; i++) {
            threads.add(newThread(i, this::work));
        }
    }

    static Thread newThread(int number, Runnable work) {
        return Thread.ofPlatform()
                .daemon()
                .name("query-" + number)
                .stackSize(STACK_BYTES)
                .unstarted(work);
    }

    /// Sleeps because no task was ready, and returns how long to sleep the next time.
    static long nap(long nanos) {
        LockSupport.parkNanos(Math.max(nanos, MIN_NAP_NANOS));
        return Math.clamp(2 * nanos, MIN_NAP_NANOS, MAX_NAP_NANOS);
    }

    void start() {
        for (Thread thread : threads) {
            thread.start();
            started++;
        }
    }

    void interrupt() {
        threads.forEach(Thread::interrupt);
    }

    private void work() {
        long state = Api.CREATE_TASK_STATE.call(database);
        try {
            runTasks(state);
        } finally {
            Api.DESTROY_TASK_STATE.call(state);
            ended.release();
        }
    }

    private void runTasks(long state) {
        long napNanos = 0;
        while (!dismissed) {
            long done;
            try (var _ = meter.busy(Stage.QUERY)) {
                done = Api.EXECUTE_N_TASKS_STATE.call(state, 1);
            }
            napNanos = done > 0 ? 0 : nap(napNanos);
        }
    }

    /// Waits for the threads to end, even if interrupted.
    @Override
    public void close() {
        dismissed = true;
        threads.forEach(LockSupport::unpark);
        ended.acquireUninterruptibly(started);
    }
}
