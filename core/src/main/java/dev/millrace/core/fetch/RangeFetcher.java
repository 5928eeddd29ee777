package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Permits;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Downloads objects in ranges, many at once, as far ahead of the workers as [ReadAhead] allows.
///
/// ```
/// dispatcher --(ranges, in input order)--> fetch threads --(blocks, as they arrive)--> workers
/// ```
final class RangeFetcher implements ObjectStreams {
    private static final int MAX_RANGE_BYTES = 8 << 20;
    private static final int MAX_NEARBY_RANGE_BYTES = 32 << 20;
    private static final int MIN_RANGE_BYTES = 1 << 20;

    /// One connection is slow, so a small budget is cut into at least this many ranges.
    private static final int MIN_RANGES = 8;

    /// What an object counts for beside its bytes. It keeps tiny objects from running ahead without bound.
    private static final int OBJECT_OVERHEAD_BYTES = 16 << 10;

    private static final int RANGES_PER_DOUBLING = 8;
    private static final int NEARBY_RANGES_PER_DOUBLING = 2;
    /// A download is let go by this much at a time: waking it for every block would cost more than the block.
    private static final int STEP_BYTES = 2 << 20;

    private static final int MIN_REQUESTS = 64;
    private static final int MIN_ASKED_RANGE_BYTES = 16 << 10;

    /// All the scans of a job share these. A holder never waits for its workers, as they may be waiting for another
    /// scan.
    static final JobContext.Key<Permits> DOWNLOADS =
            context -> new Permits(context.resources().limits().downloads());

    /// @param position where the range begins among all the objects' bytes
    /// @param nearby whether it is on one of the [FewConnections], and so never pauses
    private record Range(ObjectInfo object, long offset, long length, long position, boolean nearby) {}

    private final Store store;
    private final Meter meter;
    private final ReadAhead readAhead;
    private final BlockPool pool;
    private final long maxRangeBytes;
    private final Promises<ChunkStream> streams = new Promises<>();
    private final boolean equalRanges;
    private final Permits permits;
    private final Downloads downloads;
    private final Semaphore requests;
    private final FewConnections few;
    private final boolean triesFew;
    private final long nearbyRangeBytes;
    private final long nearbyReach;
    private final ExecutorService threads = Executors.newCachedThreadPool(Stage.FETCH.threads());

    /// @param skipped how many bytes of the first object are not wanted
    RangeFetcher(Store store, List<ObjectInfo> objects, long skipped, JobContext context) {
        long memoryBytes = context.fetchBytes();
        this.store = store;
        this.meter = context.meter();
        this.pool = new BlockPool(context.resources().sliceBytes());
        long askedBytes = context.resources().limits().rangeBytes();
        this.equalRanges = askedBytes > 0;
        this.maxRangeBytes = equalRanges
                ? Math.clamp(askedBytes, MIN_ASKED_RANGE_BYTES, memoryBytes / 2)
                : Math.clamp(memoryBytes / MIN_RANGES, MIN_RANGE_BYTES, MAX_RANGE_BYTES);
        this.permits = context.get(DOWNLOADS);
        this.downloads = new Downloads(store, pool, meter, threads, !permits.isBounded());
        this.readAhead = new ReadAhead(memoryBytes, maxRangeBytes, !permits.isBounded());
        this.requests = new Semaphore((int) Math.max(MIN_REQUESTS, 2 * memoryBytes / MAX_RANGE_BYTES));
        int workers = context.resources().threads();
        this.few = new FewConnections(workers);
        this.triesFew = !equalRanges && !permits.isBounded();
        this.nearbyRangeBytes = Math.clamp(memoryBytes / 2 / (workers + 1), MIN_RANGE_BYTES, MAX_NEARBY_RANGE_BYTES);
        this.nearbyReach = Math.min(memoryBytes / 2, workers * nearbyRangeBytes);
        threads.execute(() -> dispatch(objects, skipped));
    }

    private void dispatch(List<ObjectInfo> objects, long skipped) {
        long position = 0;
        long start = skipped;
        for (ObjectInfo object : objects) {
            var chunks = new Promises<Chunk>();
            streams.promise().complete(chunks::take);
            try {
                position += object.isPipe()
                        ? stream(object, position, chunks)
                        : startRanges(object, start, position, chunks);
            } catch (InterruptedException | RuntimeException | Error e) {
                chunks.promise().completeExceptionally(e);
                streams.promise().completeExceptionally(e);
                return;
            }
            position += OBJECT_OVERHEAD_BYTES;
            start = 0;
        }
    }

    /// Returns how many bytes the object has from `start` on.
    private long startRanges(ObjectInfo object, long start, long position, Promises<Chunk> chunks)
            throws InterruptedException {
        long offset = start;
        do {
            Range range = nextRange(object, offset, position + offset - start);
            start(range, chunks);
            offset += range.length;
        } while (offset < object.size());
        return offset - start;
    }

    /// Waits until the range at `offset` may start.
    private Range nextRange(ObjectInfo object, long offset, long position) throws InterruptedException {
        long left = object.size() - offset;
        if (triesFew && few.areEnough()) {
            long length = Math.min(left, rangeBytes(position / NEARBY_RANGES_PER_DOUBLING, nearbyRangeBytes));
            readAhead.awaitWithin(position, nearbyReach);
            if (few.take(length)) {
                return new Range(object, offset, length, position, true);
            }
        }
        long length = equalRanges ? maxRangeBytes : rangeBytes(position / RANGES_PER_DOUBLING, maxRangeBytes);
        var range = new Range(object, offset, Math.min(left, length), position, false);
        readAhead.await(position, share(range, 0));
        return range;
    }

    /// Downloads an object that has no ranges on this thread, and returns its size.
    private long stream(ObjectInfo object, long position, Promises<Chunk> chunks) {
        long size = 0;
        try (ObjectReader reader = store.open(object);
                InputStream body = reader.range(0, ObjectInfo.UNKNOWN_SIZE)) {
            for (boolean last = false; !last; ) {
                readAhead.await(position + size, 1);
                byte[] data = pool.take();
                try (var _ = permits.take();
                        var _ = meter.busy(Stage.FETCH)) {
                    int length = body.readNBytes(data, 0, data.length);
                    last = length < data.length;
                    size += length;
                    chunks.promise().complete(block(data, length, last));
                }
            }
        } catch (IOException e) {
            throw JobException.cannot("read " + store.describe(object.key()), e);
        }
        return size;
    }

    /// The first ranges are needed at once, so they are short. Sizes are powers of two, which line up with the blocks
    /// and parts in which stores keep an object.
    private long rangeBytes(long grown, long limit) {
        long wanted = Long.highestOneBit(Math.clamp(grown, MIN_RANGE_BYTES, limit));
        return Math.max(1, wanted / pool.blockBytes()) * pool.blockBytes();
    }

    private void start(Range range, Promises<Chunk> chunks) throws InterruptedException {
        requests.acquire();
        List<CompletableFuture<Chunk>> blocks = Stream.generate(chunks::promise)
                .limit(Math.max(1, Math.ceilDiv(range.length, pool.blockBytes())))
                .toList();
        Permits.Permit download = () -> {};
        try {
            Permits.Permit taken = permits.take();
            download = taken;
            var receiver = new Blocks(range, blocks, taken);
            threads.execute(() -> downloads.fetch(range.object, range.offset, range.length, receiver));
        } catch (RuntimeException | Error e) {
            download.close();
            blocks.getFirst().completeExceptionally(e);
            throw e;
        }
    }

    /// The share of a range that is held once the step after `fetched` bytes has come.
    private double share(Range range, long fetched) {
        long stepEnd = (fetched / STEP_BYTES + 1) * STEP_BYTES;
        return stepEnd >= range.length ? 1 : (double) stepEnd / range.length;
    }

    /// Keeps the promises of one range.
    private final class Blocks implements Downloads.Receiver {
        private final Range range;
        private final Iterator<CompletableFuture<Chunk>> promised;
        private final Permits.Permit permit;
        private long received;

        Blocks(Range range, List<CompletableFuture<Chunk>> promised, Permits.Permit permit) {
            this.range = range;
            this.promised = promised.iterator();
            this.permit = permit;
        }

        @Override
        public byte[] room(long fetched, int length) {
            if (!range.nearby) {
                readAhead.await(range.position, share(range, fetched));
            }
            return length == pool.blockBytes() ? pool.take() : new byte[length];
        }

        @Override
        public void accept(byte[] data, int length) {
            received += length;
            Block block = block(data, length, range.offset + received == range.object.size());
            promised.next().complete(block);
        }

        @Override
        public void end(@Nullable Throwable failure) {
            if (failure != null) {
                promised.forEachRemaining(block -> block.completeExceptionally(failure));
            }
            permit.close();
            requests.release();
            if (range.nearby) {
                few.give();
            }
        }
    }

    private Block block(byte[] data, int length, boolean last) {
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
