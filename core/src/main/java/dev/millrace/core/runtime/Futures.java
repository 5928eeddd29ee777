package dev.millrace.core.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.JobException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/// Waiting for other threads.
public final class Futures {
    private Futures() {}

    /// Waits for the result. A failure is thrown as the other thread met it, and an interrupt as a cancellation.
    public static <T extends @Nullable Object> T await(Future<T> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        } catch (ExecutionException e) {
            throw unchecked(requireNonNullElse(e.getCause(), e));
        }
    }

    /// Completes with all the results, in order, once every future has one.
    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> futures.stream().map(CompletableFuture::join).toList());
    }

    /// Ends `to` as `from` ends, unless something else has ended it.
    public static <T> void forward(CompletableFuture<? extends T> from, CompletableFuture<T> to) {
        var _ = from.handle(
                (result, failure) -> failure == null ? to.complete(result) : to.completeExceptionally(failure));
    }

    /// Readies another thread's failure for `throw`; an `Error` is thrown from here.
    public static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
    }
}
