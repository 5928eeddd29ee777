package dev.millrace.core.runtime;

import dev.millrace.core.error.JobException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/// Lets any thread stop a job. A cancelled job fails and publishes nothing, unless its commit has begun.
public final class Cancellation {
    private final CompletableFuture<String> reason = new CompletableFuture<>();

    public void cancel(String why) {
        reason.complete(why);
    }

    public void throwIfCancelled() {
        if (reason.isDone()) {
            throw new JobException(reason.join());
        }
    }

    /// Calls `action` with the job's failure when it is cancelled, at once if it already has been.
    public void onCancel(Consumer<JobException> action) {
        var _ = reason.thenAccept(why -> action.accept(new JobException(why)));
    }
}
