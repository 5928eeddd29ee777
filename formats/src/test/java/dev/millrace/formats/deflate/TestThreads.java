package dev.millrace.formats.deflate;

import dev.millrace.core.format.DecodeThreads;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Futures;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Threads for a decoder, which keep account of what it does with them.
public final class TestThreads implements DecodeThreads {
    private static final Executor NEW_THREAD = Thread::startVirtualThread;

    private final int count;
    private final long memoryBytes;
    private final Executor executor;
    private final BooleanSupplier needed;
    private final Map<Integer, BlockPool> pools = new HashMap<>();
    private final Queue<Stretch> stretches = new ConcurrentLinkedQueue<>();
    private int tasks;

    TestThreads(int count, long memoryBytes, Executor executor, BooleanSupplier needed) {
        this.count = count;
        this.memoryBytes = memoryBytes;
        this.executor = executor;
        this.needed = needed;
    }

    /// Runs each task at once, so that a test is repeatable.
    public static TestThreads eager(long memoryBytes) {
        return new TestThreads(3, memoryBytes, Runnable::run, () -> true);
    }

    /// Makes segments from a few bytes to some hundred KiB, and is sometimes not needed.
    public static TestThreads random(Random random) {
        var moods = new Random(random.nextLong());
        int refusals = random.nextInt(3);
        return new TestThreads(
                3 + random.nextInt(4),
                1L << random.nextInt(10, 23),
                random.nextBoolean() ? NEW_THREAD : Runnable::run,
                () -> moods.nextInt(4) >= refusals);
    }

    public int tasks() {
        return tasks;
    }

    /// How much of the source was inflated by tasks and then read.
    long usedBytes() {
        long bits = stretches.stream()
                .filter(stretch -> !stretch.hasMore())
                .mapToLong(stretch -> stretch.endPosition() - stretch.startPosition())
                .sum();
        return bits / Byte.SIZE;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public long memoryBytes() {
        return memoryBytes;
    }

    @Override
    public boolean areNeeded() {
        return needed.getAsBoolean();
    }

    @Override
    public BlockPool pool(int blockBytes) {
        return pools.computeIfAbsent(blockBytes, BlockPool::new);
    }

    @Override
    public <T> Future<T> submit(Supplier<T> task) {
        tasks++;
        return CompletableFuture.supplyAsync(() -> note(task.get()), executor);
    }

    private <T> T note(T result) {
        if (result instanceof Deque<?> found) {
            found.forEach(stretch -> stretches.add((Stretch) stretch));
        }
        return result;
    }

    @Override
    public <T> T await(Future<T> task) {
        return Futures.await(task);
    }
}
