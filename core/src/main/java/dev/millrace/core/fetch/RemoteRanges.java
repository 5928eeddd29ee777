package dev.millrace.core.fetch;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.fetch.RangeCuts.Cut;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Permits;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/// Downloads extents ahead of their use, in the order in which they will come due and as far as memory allows.
///
/// A download that a reader waits for starts at once, whatever is held, so that no order of reading can get stuck.
/// That exceeds the allowance by one download for each extent at most.
final class RemoteRanges implements RangeReads {
    private static final int MAX_REQUESTS = 64;

    /// The allowance starts here and grows with what is used, so that a query that ends early has fetched little.
    private static final long FIRST_ALLOWANCE_BYTES = 32 << 20;

    private final Meter meter;
    private final BlockPool pool;
    private final Permits permits;
    private final Downloads transfers;
    private final long memoryBytes;
    private final ExecutorService threads = Executors.newCachedThreadPool(Stage.FETCH.threads());

    // Guarded by this object's monitor, as are the counts of each download.
    private final Deque<Download> waiting = new ArrayDeque<>();
    private long heldBytes;
    private long usedBytes;
    private int running;

    RemoteRanges(Store store, JobContext context) {
        this.meter = context.meter();
        this.pool = new BlockPool(context.resources().sliceBytes());
        this.permits = context.get(RangeFetcher.DOWNLOADS);
        this.transfers = new Downloads(store, pool, meter, threads, !permits.isBounded());
        this.memoryBytes = context.fetchBytes() / 2; // The rest is for what the reader makes of the bytes.
    }

    @Override
    public synchronized Bytes request(ObjectInfo object, List<Extent> extents) {
        NavigableMap<Long, Download> downloads = new TreeMap<>();
        for (Cut cut : RangeCuts.of(extents, memoryBytes)) {
            var download = new Download(object, cut);
            downloads.put(cut.offset(), download);
            waiting.add(download);
        }
        startWhatFits();
        return new Requested(downloads);
    }

    @Override
    public synchronized boolean hasRoom() {
        return waiting.isEmpty();
    }

    @Override
    public Stage supplier() {
        return Stage.FETCH;
    }

    @Override
    public synchronized void close() {
        waiting.clear();
        threads.shutdownNow();
    }

    private void startWhatFits() {
        long allowance = Math.min(memoryBytes, FIRST_ALLOWANCE_BYTES + 2 * usedBytes);
        while (!waiting.isEmpty() && running < MAX_REQUESTS && heldBytes < allowance) {
            waiting.remove().start();
        }
    }

    private synchronized void hurry(Download download) {
        if (!download.started) {
            waiting.remove(download);
            download.start();
        }
    }

    private synchronized void ended() {
        running--;
        startWhatFits();
    }

    private synchronized void drop(Download download, long length) {
        download.wanted -= length;
        if (download.wanted > 0) {
            return;
        }
        if (download.started) {
            var _ = download.blocks.thenAccept(blocks -> blocks.forEach(pool::give));
            download.blocks = new CompletableFuture<>(); // Its request may live much longer than its bytes.
            heldBytes -= download.cut.length();
            usedBytes += download.cut.length();
            meter.add(Meter.Count.BYTES_READ, download.cut.length());
        } else {
            waiting.remove(download);
        }
        startWhatFits();
    }

    private final class Download {
        private final ObjectInfo object;
        private final Cut cut;
        private volatile CompletableFuture<List<byte[]>> blocks = new CompletableFuture<>();
        private long wanted;
        private boolean started;

        Download(ObjectInfo object, Cut cut) {
            this.object = object;
            this.cut = cut;
            this.wanted = cut.wanted();
        }

        void start() {
            started = true;
            running++;
            heldBytes += cut.length();
            CompletableFuture<List<byte[]>> result = blocks;
            threads.execute(() -> {
                try {
                    transfers.fetch(object, cut.offset(), cut.length(), new Gathering(result, permits.take()));
                } catch (RuntimeException | Error e) {
                    result.completeExceptionally(e);
                }
            });
        }

        /// Copies as much as one block has from `position` on, and returns how much that was.
        int copy(long position, byte[] target, int offset, int limit) {
            int within = (int) (position - cut.offset());
            int start = within % pool.blockBytes();
            int length = (int) Math.min(Math.min(limit, pool.blockBytes() - start), cut.end() - position);
            System.arraycopy(await().get(within / pool.blockBytes()), start, target, offset, length);
            return length;
        }

        private List<byte[]> await() {
            if (blocks.isDone()) {
                return Futures.await(blocks);
            }
            hurry(this);
            try (var _ = meter.waitingFor(Stage.FETCH)) {
                return Futures.await(blocks);
            }
        }
    }

    /// Collects the blocks of one download.
    private final class Gathering implements Downloads.Receiver {
        private final CompletableFuture<List<byte[]>> result;
        private final Permits.Permit permit;
        private final List<byte[]> blocks = new ArrayList<>();

        Gathering(CompletableFuture<List<byte[]>> result, Permits.Permit permit) {
            this.result = result;
            this.permit = permit;
        }

        @Override
        public byte[] room(long fetched, int length) {
            return length > pool.blockBytes() / 4 ? pool.take() : new byte[length];
        }

        @Override
        public void accept(byte[] block, int length) {
            blocks.add(block);
        }

        @Override
        public void end(@Nullable Throwable failure) {
            permit.close();
            if (failure == null) {
                result.complete(blocks);
            } else {
                result.completeExceptionally(failure);
            }
            ended();
        }
    }

    private final class Requested implements Bytes {
        private final NavigableMap<Long, Download> byOffset;

        Requested(NavigableMap<Long, Download> byOffset) {
            this.byOffset = byOffset;
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            int done = 0;
            while (done < length) {
                done += at(position + done).copy(position + done, target, offset + done, length - done);
            }
        }

        @Override
        public void drop(long position, long length) {
            long done = 0;
            while (done < length) {
                Download download = at(position + done);
                long part = Math.min(length - done, download.cut.end() - position - done);
                RemoteRanges.this.drop(download, part);
                done += part;
            }
        }

        private Download at(long position) {
            return requireNonNull(byOffset.floorEntry(position)).getValue();
        }
    }
}
