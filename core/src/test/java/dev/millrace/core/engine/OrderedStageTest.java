package dev.millrace.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class OrderedStageTest {
    private static final int THREADS = 4;

    private final JobContext context = new JobContext(Resources.defaults().withThreads(THREADS), Log.NONE);
    private final List<Long> delivered = new ArrayList<>();
    private final AtomicLong claimed = new AtomicLong();
    private final AtomicInteger closed = new AtomicInteger();

    private void run(long items, Consumer<Long> work) {
        new OrderedStage<AtomicLong>(AtomicLong::new, result -> delivered.add(result.get()), Stage.READ, context)
                .run(() -> new OrderedStage.Worker<>() {
                    @Override
                    public boolean claim() {
                        return claimed.getAndIncrement() < items;
                    }

                    @Override
                    public void process(long sequence, AtomicLong result) {
                        work.accept(sequence);
                        result.set(sequence);
                    }

                    @Override
                    public void close() {
                        closed.incrementAndGet();
                    }
                });
    }

    @Test
    void deliversInOrderWhateverTheTiming() {
        run(2000, item -> LockSupport.parkNanos(item * 7919 % 5 * 20_000));
        assertThat(delivered).isEqualTo(LongStream.range(0, 2000).boxed().toList());
    }

    @Test
    void claimsOnlyABoundedWayPastASlowItem() {
        var seen = new AtomicLong();
        run(1000, item -> {
            if (item == 0) {
                LockSupport.parkNanos(200_000_000);
                seen.set(claimed.get());
            }
        });
        assertThat(seen.get()).isLessThanOrEqualTo(4L * THREADS);
    }

    @Test
    void oneWorkerRestsWhileTheSpareCoreIsReservedAndStillEnds() {
        context.spareCore().reserve();
        Map<String, Integer> itemsByWorker = new ConcurrentHashMap<>();
        run(500, _ -> {
            itemsByWorker.merge(Thread.currentThread().getName(), 1, Integer::sum);
            LockSupport.parkNanos(100_000);
        });
        assertThat(delivered).hasSize(500);
        assertThat(itemsByWorker.getOrDefault("worker-1", 0)).isLessThanOrEqualTo(1);
        assertThat(closed).hasValue(THREADS);
    }

    @Test
    void reportsTheFirstFailureInInputOrder() {
        var laterFailed = new CompletableFuture<Boolean>();
        assertThatThrownBy(() -> run(100, item -> {
                    if (item == 10 ? laterFailed.join() : item == 12 && laterFailed.complete(true)) {
                        throw new JobException("item " + item);
                    }
                }))
                .hasMessage("item 10");
        assertThat(delivered).hasSize(10);
        assertThat(closed).hasValue(THREADS);
    }

    @Test
    void aFailureEndsWorkersThatLoseAnInterrupt() {
        var blocked = new CompletableFuture<Boolean>();
        assertThatThrownBy(() -> run(100, item -> {
                    if (item == 0 && blocked.join()) {
                        throw new JobException("first");
                    }
                    blocked.complete(true);
                    while (!Thread.interrupted()) {
                        LockSupport.park();
                    }
                    Futures.await(new CompletableFuture<>());
                }))
                .hasMessage("first");
        assertThat(closed).hasValue(THREADS);
    }

    @Test
    void cancellationEndsWorkersThatAreBlocked() {
        assertThatThrownBy(() -> run(100, _ -> {
                    context.cancellation().cancel("stop");
                    Futures.await(new CompletableFuture<>());
                }))
                .hasMessage("stop");
        assertThat(delivered).isEmpty();
    }
}
