package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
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

/// Downloads objects in ranges, many at once, as far ahead of the workers as [ReadAhead] allows.
///
/// ```
/// dispatcher --(ranges, in input order)--> fetch threads --(blocks, as they arrive)--> workers
/// ```
final class RangeFetcher implements ObjectStreams {
    private static final int MAX_RANGE_BYTES = 16 << 20;
    private static final int MIN_RANGE_BYTES = 1 << 20;

    /// One connection is slow, so a small budget is cut into at least this many ranges.
    private static final int MIN_RANGES = 8;

    /// What an object counts for beside its bytes. It keeps tiny objects from running ahead without bound.
    private static final int OBJECT_OVERHEAD_BYTES = 16 << 10;

    private static final int RANGES_PER_DOUBLING = 8;
    /// A download is let go by this much at a time: waking it for every block would cost more than the block.
    private static final int STEP_BYTES = 2 << 20;

    private static final int MIN_REQUESTS = 64;

    /// @param position where the range begins among all the objects' bytes
    private record Range(ObjectInfo object, long offset, long length, long position) {}

    private final Store store;
    private final Meter meter;
    private final ReadAhead readAhead;
    private final BlockPool pool;
    private final long maxRangeBytes;
    private final Promises<ChunkStream> streams = new Promises<>();
    private final Semaphore requests;
    private final ExecutorService threads = Executors.newCachedThreadPool(Stage.FETCH.threads());

    RangeFetcher(Store store, List<ObjectInfo> objects, JobContext context) {
        long memoryBytes = context.fetchBytes();
        this.store = store;
        this.meter = context.meter();
        this.pool = new BlockPool(context.resources().sliceBytes());
        this.maxRangeBytes = Math.clamp(memoryBytes / MIN_RANGES, MIN_RANGE_BYTES, MAX_RANGE_BYTES);
        this.readAhead = new ReadAhead(memoryBytes, maxRangeBytes);
        this.requests = new Semaphore((int) Math.max(MIN_REQUESTS, 2 * memoryBytes / MAX_RANGE_BYTES));
        threads.execute(() -> dispatch(objects));
    }

    private void dispatch(List<ObjectInfo> objects) {
        long position = 0;
        for (ObjectInfo object : objects) {
            var chunks = new Promises<Chunk>();
            streams.promise().complete(chunks::take);
            try {
                long offset = 0;
                do {
                    long length = Math.min(rangeBytes(position + offset), object.size() - offset);
                    start(new Range(object, offset, length, position + offset), chunks);
                    offset += length;
                } while (offset < object.size());
            } catch (InterruptedException | RuntimeException | Error e) {
                chunks.promise().completeExceptionally(e);
                streams.promise().completeExceptionally(e);
                return;
            }
            position += object.size() + OBJECT_OVERHEAD_BYTES;
        }
    }

    /// The first ranges are needed at once, so they are short. Sizes are powers of two, which line up with the blocks
    /// and parts in which stores keep an object.
    private long rangeBytes(long position) {
        long wanted = Long.highestOneBit(Math.clamp(position / RANGES_PER_DOUBLING, MIN_RANGE_BYTES, maxRangeBytes));
        return Math.max(1, wanted / pool.blockBytes()) * pool.blockBytes();
    }

    private void start(Range range, Promises<Chunk> chunks) throws InterruptedException {
        readAhead.await(range.position, share(range, 0));
        requests.acquire();
        List<CompletableFuture<Chunk>> blocks = Stream.generate(chunks::promise)
                .limit(Math.max(1, Math.ceilDiv(range.length, pool.blockBytes())))
                .toList();
        try {
            threads.execute(() -> fetch(range, blocks));
        } catch (RuntimeException | Error e) {
            blocks.getFirst().completeExceptionally(e);
            throw e;
        }
    }

    /// The share of a range that is held once the step after `fetched` bytes has come.
    private double share(Range range, long fetched) {
        long stepEnd = (fetched / STEP_BYTES + 1) * STEP_BYTES;
        return stepEnd >= range.length ? 1 : (double) stepEnd / range.length;
    }

    private void fetch(Range range, List<CompletableFuture<Chunk>> blocks) {
        ObjectInfo object = range.object;
        try (ObjectReader reader = store.open(object);
                InputStream body = reader.range(range.offset, range.length)) {
            long fetched = 0;
            for (CompletableFuture<Chunk> block : blocks) {
                readAhead.await(range.position, share(range, fetched));
                int length = (int) Math.min(pool.blockBytes(), range.length - fetched);
                fetched += length;
                block.complete(read(body, length, range.offset + fetched == object.size()));
            }
        } catch (IOException | RuntimeException | Error e) {
            Throwable failure =
                    e instanceof IOException io ? JobException.cannot("read " + store.describe(object.key()), io) : e;
            blocks.forEach(block -> block.completeExceptionally(failure));
        } finally {
            requests.release();
        }
    }

    private Block read(InputStream body, int length, boolean last) throws IOException {
        byte[] data = length == pool.blockBytes() ? pool.take() : new byte[length];
        try (var _ = meter.busy(Stage.FETCH)) {
            if (body.readNBytes(data, 0, length) < length) {
                throw new EOFException("the download ended early");
            }
        }
        return new Block(data, length, last, () -> {
            pool.give(data);
            readAhead.consume(length + (last ? OBJECT_OVERHEAD_BYTES : 0));
            meter.add(Meter.Count.BYTES_READ, length);
        });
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
