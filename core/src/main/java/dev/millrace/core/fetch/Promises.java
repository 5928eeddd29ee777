package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Futures;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/// A queue whose items are promised in order, and delivered or failed by other threads in any order.
final class Promises<T> {
    private final BlockingQueue<CompletableFuture<T>> queue = new LinkedBlockingQueue<>();

    CompletableFuture<T> promise() {
        var future = new CompletableFuture<T>();
        queue.add(future);
        return future;
    }

    /// Waits for the oldest promise, and throws its failure if it has one.
    T take() {
        try {
            return Futures.await(queue.take());
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
    }
}
