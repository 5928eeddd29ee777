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
    private static final CompletableFuture<Integer> STATUS = new CompletableFuture<>();
    private static final HeapGuard.Work COMMAND = new HeapGuard.Work(new Cancellation(), STATUS);

    /// The job that is running, or else the whole command.
    private static volatile HeapGuard.Work work = COMMAND;

    /// While open, a signal cancels the job and waits for it.
    interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    private SignalGuard() {}

    /// Runs the process's one command, and returns its exit status.
    public static int run(IntSupplier command) {
        Runtime.getRuntime().addShutdownHook(Thread.ofPlatform().name("cancel").unstarted(SignalGuard::onExit));
        Thread.setDefaultUncaughtExceptionHandler(new HeapGuard(() -> work));
        try {
            STATUS.complete(command.getAsInt());
        } finally {
            STATUS.complete(ExitCode.SOFTWARE);
        }
        return STATUS.join();
    }

    static Watch watch(Cancellation cancellation) {
        var ended = new CompletableFuture<Boolean>();
        work = new HeapGuard.Work(cancellation, ended);
        SIGNAL.onCancel(why -> cancellation.cancel(requireNonNull(why.getMessage())));
        return () -> {
            work = COMMAND;
            ended.complete(true);
        };
    }

    private static void onExit() {
        if (STATUS.isDone()) {
            return;
        }
        SIGNAL.cancel("cancelled by a signal");
        HeapGuard.Work job = work;
        if (!job.equals(COMMAND)) {
            job.ended()
                    .thenApply(_ -> true)
                    .completeOnTimeout(false, MAX_CLEAN_UP.toSeconds(), TimeUnit.SECONDS)
                    .join();
        }
        if (STATUS.completeOnTimeout(ExitCode.SOFTWARE, LAST_WORDS.toSeconds(), TimeUnit.SECONDS)
                        .join()
                == ExitCode.OK) {
            Runtime.getRuntime().halt(ExitCode.OK);
        }
    }
}
