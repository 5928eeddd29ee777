package dev.millrace.core.runtime;

import dev.millrace.core.error.JobException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/// Lets any thread stop a job. A cancelled job fails and publishes nothing, unless its commit has begun.
public final class Cancellation {
    private final CompletableFuture<String> reason = new CompletableFuture<>();

    public void cancel(String why) {
        reason.complete(why);
    }

    public boolean isCancelled() {
        return reason.isDone();
    }

    public void throwIfCancelled() {
        if (reason.isDone()) {
            throw new JobException(reason.join());
        }
    }

    /// Waits for the given time, and throws if cancelled before or meanwhile.
    public void sleep(Duration time) {
        try {
            throw new JobException(reason.get(time.toNanos(), TimeUnit.NANOSECONDS));
        } catch (TimeoutException _) {
            // The time has passed undisturbed.
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    /// Calls `action` with the job's failure when it is cancelled, at once if it already has been.
    public void onCancel(Consumer<JobException> action) {
        var _ = reason.thenAccept(why -> action.accept(new JobException(why)));
    }
}
