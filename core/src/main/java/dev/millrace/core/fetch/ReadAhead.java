package dev.millrace.core.fetch;

import dev.millrace.core.runtime.Futures;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.CompletableFuture;

/// Decides how far downloads may run ahead of the workers. Positions count the bytes of all the objects in a row.
///
/// One connection is far slower than the workers, so a range has to start long before it is needed, but at first it
/// needs little memory. The allowance is therefore a slope, and the same memory serves twice the connections:
///
/// ```
/// share of a range   1 |-----.
/// that may be held     |      `--.
///                    0 +----------`--  distance of its start from the workers
///                          flat    reach
/// ```
///
/// Whether a block may be fetched depends only on where the workers are, so no download ever waits for a later one.
final class ReadAhead {
    private record Waiter(long position, CompletableFuture<Boolean> reached) {}

    private final long reach;
    private final long slope;
    private final PriorityQueue<Waiter> waiters = new PriorityQueue<>(Comparator.comparingLong(Waiter::position));
    private long consumed;

    /// @param rangeBytes the size of the largest range
    /// @param gradual false for no slope, so that a range that has started never waits
    ReadAhead(long memoryBytes, long rangeBytes, boolean gradual) {
        long flat = gradual ? memoryBytes / 6 : memoryBytes - rangeBytes;
        this.slope = 2 * Math.max(0, memoryBytes - flat - rangeBytes);
        this.reach = flat + slope;
    }

    /// Waits until the given share of the range that begins at `start` may be held.
    void await(long start, double share) {
        awaitWithin(start, reach - (long) (slope * share));
    }

    /// Waits until the workers are at most `distance` bytes before `start`.
    void awaitWithin(long start, long distance) {
        Waiter waiter;
        synchronized (this) {
            if (consumed >= start - distance) {
                return;
            }
            waiter = new Waiter(start - distance, new CompletableFuture<>());
            waiters.add(waiter);
        }
        Futures.await(waiter.reached);
    }

    synchronized void consume(long bytes) {
        consumed += bytes;
        while (!waiters.isEmpty() && waiters.element().position <= consumed) {
            waiters.remove().reached.complete(true);
        }
    }
}
