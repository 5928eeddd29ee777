package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.MemoryBudget;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;

/// Downloads objects in ranges, many at once, as far ahead of the workers as the memory budget allows.
///
/// ```
/// dispatcher --(reserves memory, in input order)--> fetch threads --(blocks, as they arrive)--> workers
/// ```
///
/// Memory is granted in input order, so the range that the workers need next never waits for a later one.
final class RangeFetcher implements ObjectStreams {
    private static final int MAX_RANGE_BYTES = 8 << 20;
    private static final int MIN_RANGE_BYTES = 1 << 20;

    /// A connection to an object store is slow, so the budget, or a small input, is cut into at least this many ranges.
    private static final int MIN_RANGES = 32;

    /// What a range costs beside its bytes. It keeps tiny objects from running ahead without bound.
    private static final int RANGE_OVERHEAD_BYTES = 16 << 10;

    private static final int MIN_REQUESTS = 64;

    private final Store store;
    private final Meter meter;
    private final MemoryBudget budget;
    private final BlockPool pool;
    private final long rangeBytes;
    private final Promises<ChunkStream> streams = new Promises<>();
    private final Semaphore requests;
    private final ExecutorService threads = Executors.newCachedThreadPool(Stage.FETCH.threads());

    RangeFetcher(Store store, List<ObjectInfo> objects, JobContext context) {
        Resources resources = context.resources();
        this.store = store;
        this.meter = context.meter();
        this.budget = new MemoryBudget(resources.fetchBytes());
        this.pool = new BlockPool(resources.sliceBytes());
        long window = Math.min(
                resources.fetchBytes(),
                objects.stream().mapToLong(ObjectInfo::size).sum());
        long wanted = Math.clamp(window / MIN_RANGES, MIN_RANGE_BYTES, MAX_RANGE_BYTES);
        this.rangeBytes = Math.max(1, wanted / pool.blockBytes()) * pool.blockBytes();
        this.requests = new Semaphore((int) Math.max(MIN_REQUESTS, resources.fetchBytes() / MAX_RANGE_BYTES));
        threads.execute(() -> dispatch(objects));
    }

    private void dispatch(List<ObjectInfo> objects) {
        for (ObjectInfo object : objects) {
            var chunks = new Promises<Chunk>();
            streams.promise().complete(chunks::take);
            try {
                if (object.size() == 0) {
                    chunks.promise().complete(new Block(new byte[0], 0, true, () -> {}));
                }
                for (long offset = 0; offset < object.size(); offset += rangeBytes) {
                    start(object, offset, Math.min(rangeBytes, object.size() - offset), chunks);
                }
            } catch (InterruptedException | RuntimeException | Error e) {
                chunks.promise().completeExceptionally(e);
                streams.promise().completeExceptionally(e);
                return;
            }
        }
    }

    private void start(ObjectInfo object, long offset, long length, Promises<Chunk> chunks)
            throws InterruptedException {
        budget.acquire(length + RANGE_OVERHEAD_BYTES);
        requests.acquire();
        List<CompletableFuture<Chunk>> blocks = Stream.generate(chunks::promise)
                .limit(Math.ceilDiv(length, pool.blockBytes()))
                .toList();
        try {
            threads.execute(() -> fetch(object, offset, offset + length, blocks));
        } catch (RuntimeException | Error e) {
            blocks.getFirst().completeExceptionally(e);
            throw e;
        }
    }

    private void fetch(ObjectInfo object, long start, long end, List<CompletableFuture<Chunk>> blocks) {
        try (var _ = meter.busy(Stage.FETCH);
                ObjectReader reader = store.open(object);
                InputStream range = reader.range(start, end - start)) {
            long position = start;
            for (CompletableFuture<Chunk> block : blocks) {
                int length = (int) Math.min(pool.blockBytes(), end - position);
                byte[] data = length == pool.blockBytes() ? pool.take() : new byte[length];
                if (range.readNBytes(data, 0, length) < length) {
                    throw new EOFException("the download ended early");
                }
                position += length;
                int reserved = length + (position == end ? RANGE_OVERHEAD_BYTES : 0);
                block.complete(new Block(data, length, position == object.size(), () -> {
                    pool.give(data);
                    budget.release(reserved);
                    meter.add(Meter.Count.BYTES_READ, length);
                }));
            }
        } catch (IOException | RuntimeException | Error e) {
            Throwable failure =
                    e instanceof IOException io ? JobException.cannot("read " + store.describe(object.key()), io) : e;
            blocks.forEach(block -> block.completeExceptionally(failure));
        } finally {
            requests.release();
        }
    }

    @Override
    public ChunkStream nextObject() {
        return streams.take();
    }

    @Override
    public Stage supplier() {
        return Stage.FETCH;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
