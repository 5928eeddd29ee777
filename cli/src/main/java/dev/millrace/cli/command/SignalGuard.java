package dev.millrace.cli.command;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.runtime.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import picocli.CommandLine.ExitCode;

/// Turns SIGINT and SIGTERM into a cancellation, and holds up the JVM's exit until the job has cleaned up.
///
/// A signal during the commit comes too late. The command then ends with status 0, as a scheduler that took it for
/// stopped would run it again.
public final class SignalGuard {
    private static final Duration MAX_CLEAN_UP = Duration.ofSeconds(30);

    /// For the command to report how its job has ended.
    private static final Duration LAST_WORDS = Duration.ofSeconds(1);

    private static final Cancellation SIGNAL = new Cancellation();
    private static volatile CompletableFuture<Boolean> job = CompletableFuture.completedFuture(true);

    /// While open, a signal cancels the job and waits for it.
    interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    private SignalGuard() {}

    /// Runs the process's one command, and returns its exit status.
    public static int run(IntSupplier command) {
        var status = new CompletableFuture<Integer>();
        Runtime.getRuntime().addShutdownHook(Thread.ofPlatform().name("cancel").unstarted(() -> onExit(status)));
        try {
            status.complete(command.getAsInt());
        } finally {
            status.complete(ExitCode.SOFTWARE);
        }
        return status.join();
    }

    static Watch watch(Cancellation cancellation) {
        var ended = new CompletableFuture<Boolean>();
        job = ended;
        SIGNAL.onCancel(why -> cancellation.cancel(requireNonNull(why.getMessage())));
        return () -> ended.complete(true);
    }

    private static void onExit(CompletableFuture<Integer> status) {
        if (status.isDone()) {
            return;
        }
        SIGNAL.cancel("cancelled by a signal");
        job.completeOnTimeout(false, MAX_CLEAN_UP.toSeconds(), TimeUnit.SECONDS).join();
        if (status.completeOnTimeout(ExitCode.SOFTWARE, LAST_WORDS.toSeconds(), TimeUnit.SECONDS)
                        .join()
                == ExitCode.OK) {
            Runtime.getRuntime().halt(ExitCode.OK);
        }
    }
}
