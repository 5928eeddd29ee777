package dev.millrace.core.fetch;

import dev.millrace.core.format.DecodeThreads;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/// The threads and buffers that the streams of one pass use in turn. None is made until it is used.
final class SharedThreads implements AutoCloseable {
    private final JobContext context;
    private final ExecutorService threads;
    private final Map<Integer, BlockPool> pools = new ConcurrentHashMap<>();

    SharedThreads(JobContext context) {
        this.context = context;
        this.threads = Executors.newFixedThreadPool(context.resources().threads(), Stage.DECODE.threads());
    }

    /// Offers them to a stream whenever its backlog is low, which only that of the object being read can be.
    DecodeThreads offer(Backlog backlog) {
        return new Offer(backlog);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private final class Offer implements DecodeThreads {
        private final Backlog backlog;

        Offer(Backlog backlog) {
            this.backlog = backlog;
        }

        @Override
        public int count() {
            return context.resources().threads();
        }

        @Override
        public long memoryBytes() {
            return context.resources().decodeBytes();
        }

        @Override
        public boolean areNeeded() {
            return backlog.isLow();
        }

        @Override
        public BlockPool pool(int blockBytes) {
            return pools.computeIfAbsent(blockBytes, BlockPool::new);
        }

        @Override
        public <T> Future<T> submit(Supplier<T> task) {
            return threads.submit(() -> {
                try (var _ = context.meter().busy(Stage.DECODE)) {
                    return task.get();
                }
            });
        }

        @Override
        public <T> T await(Future<T> task) {
            try (var _ = context.meter().waitingFor(Stage.DECODE)) {
                return Futures.await(task);
            }
        }
    }
}
