package dev.millrace.core.fetch;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/// Keeps downloads to a few connections for as long as those can feed the workers, as they can from a store on the same
/// network. Dozens would only cost both sides memory and processor time there.
///
/// Each byte asked for earns the time that it may take, and waiting for a free connection spends it. Once it is spent,
/// the store counts as distant for good. One thread takes connections; any may give them back.
final class FewConnections {
    /// A little less than a worker parses.
    private static final long BYTES_PER_SECOND_PER_WORKER = 400_000_000;

    /// What the first requests may take, and so the most that finding out costs with a distant store.
    private static final long FIRST_CREDIT_NANOS = Duration.ofMillis(60).toNanos();

    private static final long MAX_CREDIT_NANOS = Duration.ofMillis(300).toNanos();

    private final Semaphore free;
    private final long bytesPerSecond;
    private long creditNanos = FIRST_CREDIT_NANOS;
    private boolean enough = true;

    FewConnections(int workers) {
        this.free = new Semaphore(workers + 1);
        this.bytesPerSecond = workers * BYTES_PER_SECOND_PER_WORKER;
    }

    boolean areEnough() {
        return enough;
    }

    /// Waits for a connection on which to fetch `bytes`. Returns false, having taken none, if they are too slow.
    boolean take(long bytes) throws InterruptedException {
        long start = System.nanoTime();
        enough = enough && free.tryAcquire(creditNanos, TimeUnit.NANOSECONDS);
        long earned = TimeUnit.SECONDS.toNanos(bytes) / bytesPerSecond;
        creditNanos = Math.min(MAX_CREDIT_NANOS, creditNanos - (System.nanoTime() - start)) + earned;
        return enough;
    }

    void give() {
        free.release();
    }
}
