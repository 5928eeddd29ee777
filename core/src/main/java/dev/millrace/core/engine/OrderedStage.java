package dev.millrace.core.engine;

import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Does work on many threads and delivers the results in order, holding only a bounded number at a time.
///
/// ```
/// each worker:  claim (one at a time) -> process (all at once) -> deliver what is ready (one at a time)
/// ```
///
/// There is no delivery thread: whichever worker finds the oldest result ready delivers it, while the others go on.
/// Failures queue up like results, so the one reported is the first in input order, whatever the timing.
final class OrderedStage<R> {
    private static final int RESULTS_PER_WORKER = 4;

    /// A transform may call native code that recurses, and that would end the process if it overran its stack.
    private static final long STACK_BYTES = 64L << 20;

    /// How often a resting worker looks whether the work is over.
    private static final int REST_MILLIS = 20;

    /// One thread's part of the work.
    interface Worker<R> extends AutoCloseable {
        /// Takes the next item, or returns false if none is left.
        boolean claim();

        /// Works on the claimed item. `result` is reused, and holds whatever an earlier item left in it.
        void process(long sequence, R result);

        @Override
        default void close() {}
    }

    private static final class Slot<R> {
        private final long sequence;
        private final R result;
        private @Nullable Throwable failure;
        private boolean ready;

        Slot(long sequence, R result) {
            this.sequence = sequence;
            this.result = result;
        }
    }

    private final Supplier<R> newResult;
    private final Consumer<R> consumer;
    private final Stage supplier;
    private final JobContext context;
    private final Semaphore room;
    private final CompletableFuture<Boolean> outcome = new CompletableFuture<>();

    /// Makes the order of claims the order of `pending`. Held while a claim waits for input.
    private final ReentrantLock claimLock = new ReentrantLock();

    private volatile boolean exhausted;

    // Guarded by this object's monitor, which is never held for long.
    private final Deque<Slot<R>> pending = new ArrayDeque<>();
    private final Deque<R> spareResults = new ArrayDeque<>();
    private long nextSequence;
    private boolean delivering;

    /// @param supplier the stage to blame for time spent in claims
    OrderedStage(Supplier<R> newResult, Consumer<R> consumer, Stage supplier, JobContext context) {
        this.newResult = newResult;
        this.consumer = consumer;
        this.supplier = supplier;
        this.context = context;
        this.room = new Semaphore(RESULTS_PER_WORKER * context.resources().threads());
    }

    /// Returns when all is delivered, or throws the first failure. Either way, every worker has ended.
    void run(Supplier<Worker<R>> newWorker) {
        int count = context.resources().threads();
        var running = new AtomicInteger(count);
        context.cancellation().onCancel(outcome::completeExceptionally);
        Thread.Builder builder =
                Thread.ofPlatform().daemon().stackSize(STACK_BYTES).name("worker-", 0);
        var threads = new Thread[count];
        for (int i = 0; i < count; i++) {
            boolean spare = i == 1;
            threads[i] = builder.unstarted(() -> work(newWorker, spare, running));
        }
        try {
            for (Thread thread : threads) {
                thread.start();
            }
            Futures.await(outcome);
        } finally {
            exhausted = true;
            stop(threads);
        }
    }

    /// Needs no memory, unlike an executor's shutdown, since the failure may be a full heap. There a worker can also
    /// lose an interrupt, so they are repeated.
    private static void stop(Thread[] threads) {
        boolean interrupted = false;
        for (Thread awaited : threads) {
            while (awaited.isAlive()) {
                try {
                    for (Thread thread : threads) {
                        thread.interrupt();
                    }
                    awaited.join(REST_MILLIS);
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /// @param spare whether this is the worker that gives up its core to a serial stage
    private void work(Supplier<Worker<R>> newWorker, boolean spare, AtomicInteger running) {
        try (Worker<R> worker = newWorker.get()) {
            for (Slot<R> slot = claim(worker); slot != null; slot = claim(worker)) {
                process(worker, slot);
                deliver(slot);
                if (spare) {
                    restWhileCoreIsReserved();
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            outcome.completeExceptionally(e);
        }
        if (running.decrementAndGet() == 0) {
            outcome.complete(true);
        }
    }

    private void restWhileCoreIsReserved() throws InterruptedException {
        while (context.spareCore().isReserved() && !exhausted) {
            try (var _ = context.meter().waitingFor(supplier)) {
                context.spareCore().awaitRelease(REST_MILLIS);
            }
        }
    }

    private @Nullable Slot<R> claim(Worker<R> worker) throws InterruptedException {
        try (var _ = context.meter().waitingFor(Stage.WRITE)) {
            room.acquire();
        }
        try (var _ = context.meter().waitingFor(supplier)) {
            claimLock.lockInterruptibly();
            try {
                if (!exhausted && worker.claim()) {
                    return enqueue();
                }
                exhausted = true;
                room.release();
                return null;
            } catch (RuntimeException | Error e) {
                return fail(enqueue(), e);
            } finally {
                claimLock.unlock();
            }
        }
    }

    private synchronized Slot<R> enqueue() {
        R spare = spareResults.pollLast();
        var slot = new Slot<R>(nextSequence++, spare == null ? newResult.get() : spare);
        pending.addLast(slot);
        return slot;
    }

    private void process(Worker<R> worker, Slot<R> slot) {
        try {
            if (slot.failure == null) {
                worker.process(slot.sequence, slot.result);
            }
        } catch (RuntimeException | Error e) {
            fail(slot, e);
        }
    }

    private Slot<R> fail(Slot<R> slot, Throwable failure) {
        slot.failure = failure;
        exhausted = true;
        return slot;
    }

    /// After a failure `delivering` stays set, so nothing later is delivered.
    private void deliver(Slot<R> finished) {
        for (Slot<R> slot = startDelivery(finished); slot != null; slot = continueDelivery(slot)) {
            if (slot.failure != null) {
                throw Futures.unchecked(slot.failure);
            }
            consumer.accept(slot.result);
        }
    }

    private synchronized @Nullable Slot<R> startDelivery(Slot<R> finished) {
        finished.ready = true;
        return delivering ? null : takeReady();
    }

    private synchronized @Nullable Slot<R> continueDelivery(Slot<R> delivered) {
        spareResults.addLast(delivered.result);
        room.release();
        return takeReady();
    }

    private @Nullable Slot<R> takeReady() {
        Slot<R> oldest = pending.peekFirst();
        delivering = oldest != null && oldest.ready;
        return delivering ? pending.removeFirst() : null;
    }
}
