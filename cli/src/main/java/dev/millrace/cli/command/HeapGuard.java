package dev.millrace.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.runtime.Cancellation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/// Ends a job that has lost a thread to a full heap. Threads pass their failures on, but that takes memory, so
/// one may die without a word, and the others would wait for it for ever.
///
/// So nothing here needs memory before it has given up some of its own. If the job does not end once it is cancelled,
/// the process does, and leaves what a kill would.
final class HeapGuard implements Thread.UncaughtExceptionHandler {
    static final String OUT_OF_MEMORY = "out of memory; lower --threads or --memory, or raise -Xmx in MILLRACE_OPTS";

    private static final int RESERVE_BYTES = 1 << 20;
    private static final long POLL_NANOS = 100_000_000;

    /// Threads that still run would take the reserve, so they first get the time to fail too.
    private static final int POLLS_BEFORE_CANCELLING = 10;

    private static final int POLLS_BEFORE_HALTING = 300;

    /// What to stop, and how to tell that it has stopped.
    record Work(Cancellation cancellation, CompletableFuture<?> ended) {}

    private final Supplier<Work> current;
    private final Thread main = Thread.currentThread();
    private final FileOutputStream err = new FileOutputStream(FileDescriptor.err);
    private final byte[] lastWords = ("millrace: " + OUT_OF_MEMORY + "\n").getBytes(UTF_8);

    /// Not an `instanceof`, which would link the class too late.
    private final Class<?> outOfMemory = OutOfMemoryError.class;

    @SuppressWarnings("UnusedVariable") // It only takes up room.
    private volatile byte @Nullable [] reserve = new byte[RESERVE_BYTES];

    /// Make it on the thread that runs the command.
    HeapGuard(Supplier<Work> current) {
        this.current = current;
        LockSupport.parkNanos(0); // Linking a class later would take memory.
    }

    @Override
    public void uncaughtException(Thread thread, Throwable failure) {
        if (!outOfMemory.isInstance(failure)) {
            failure.printStackTrace();
        } else if (thread == main || !stops(current.get())) {
            halt();
        }
    }

    private boolean stops(Work work) {
        if (ends(work, POLLS_BEFORE_CANCELLING)) {
            return true;
        }
        reserve = null;
        try {
            work.cancellation.cancel(OUT_OF_MEMORY);
        } catch (OutOfMemoryError _) {
            // It may have got through all the same.
        }
        return ends(work, POLLS_BEFORE_HALTING);
    }

    private boolean ends(Work work, int polls) {
        for (int poll = 0; poll < polls && !isOver(work); poll++) {
            var _ = Thread.interrupted(); // Its pool may be stopping, and that would end every pause at once.
            LockSupport.parkNanos(POLL_NANOS);
        }
        return isOver(work);
    }

    /// A command that has gone on to its next job is not stuck.
    private boolean isOver(Work work) {
        return work.ended.isDone() || !current.get().cancellation.equals(work.cancellation);
    }

    private synchronized void halt() {
        try {
            err.write(lastWords);
        } catch (IOException _) {
            // The status still tells of the failure.
        } finally {
            Runtime.getRuntime().halt(ExitCode.SOFTWARE);
        }
    }
}
