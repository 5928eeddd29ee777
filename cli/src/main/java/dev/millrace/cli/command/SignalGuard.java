package dev.millrace.cli.command;

import dev.millrace.core.runtime.Cancellation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// While open, turns SIGINT and SIGTERM into a cancellation, and holds up the JVM's exit until the job has cleaned up.
final class SignalGuard implements AutoCloseable {
    private static final Duration MAX_CLEAN_UP = Duration.ofSeconds(30);

    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final Thread hook;

    SignalGuard(Cancellation cancellation) {
        hook = Thread.ofPlatform().name("cancel").unstarted(() -> {
            cancellation.cancel("cancelled by a signal");
            ended.completeOnTimeout(false, MAX_CLEAN_UP.toSeconds(), TimeUnit.SECONDS)
                    .join();
        });
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        ended.complete(true);
        if (!hook.isAlive()) {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException _) {
                // A signal has come just now, and the hook will find the job ended.
            }
        }
    }
}
