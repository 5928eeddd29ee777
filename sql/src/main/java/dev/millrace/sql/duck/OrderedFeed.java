package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/// Parses on all cores ahead of a single reader, who gets the slices in input order. A table function of the C API
/// cannot tell DuckDB where its chunks belong, so only a single reader keeps their order.
final class OrderedFeed implements AutoCloseable {
    private static final int SLICES_PER_THREAD = 3;

    /// @param batch completes with nothing after the last slice
    private record Slice(SharedFeed.Reader reader, CompletableFuture<Optional<Batch>> batch) {}

    private final Meter meter;
    private final BlockingQueue<SharedFeed.Reader> idle = new LinkedBlockingQueue<>();
    private final BlockingQueue<Slice> claimed = new LinkedBlockingQueue<>();

    /// Makes the order of claims the order of `claimed`.
    private final ReentrantLock claimLock = new ReentrantLock();

    private final ExecutorService threads = Executors.newThreadPerTaskExecutor(Stage.CONVERT.threads());
    private final Stage supplier;
    private @Nullable Slice current;

    OrderedFeed(SharedFeed feed, JobContext context) {
        this.meter = context.meter();
        this.supplier = feed.supplier();
        int count = context.resources().threads();
        for (int i = 0; i < SLICES_PER_THREAD * count; i++) {
            idle.add(feed.newReader());
        }
        for (int i = 0; i < count; i++) {
            threads.execute(this::work);
        }
    }

    /// The next slice, valid until the next call, or null if none is left. A slice fails only when its turn comes.
    @Nullable
    Batch next() {
        try (var _ = meter.waitingFor(Stage.QUERY)) {
            if (current != null) {
                if (Futures.await(current.batch).isEmpty()) {
                    return null;
                }
                idle.add(current.reader);
            }
            current = claimed.take();
            return Futures.await(current.batch).orElse(null);
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
    }

    private void work() {
        try {
            boolean more = true;
            while (more) {
                more = parse(new Slice(idle.take(), new CompletableFuture<>()));
            }
        } catch (InterruptedException _) {
            // The statement has ended.
        }
    }

    private boolean parse(Slice slice) throws InterruptedException {
        try {
            boolean found = claim(slice);
            slice.batch.complete(found ? Optional.of(slice.reader.read()) : Optional.empty());
            return found;
        } catch (RuntimeException | Error e) {
            slice.batch.completeExceptionally(e);
            return false;
        }
    }

    private boolean claim(Slice slice) throws InterruptedException {
        try (var _ = meter.waitingFor(supplier)) {
            claimLock.lockInterruptibly();
        }
        try {
            claimed.add(slice);
            return slice.reader.claim();
        } finally {
            claimLock.unlock();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }
}
