package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// Downloads ranges block by block, each on a thread of its own, and hedges those that straggle.
///
/// A hedge is a second request for the rest of a range. Whichever request brings the next block first goes on, and the
/// other ends when its own copy of that block comes. So a hedge costs one block of memory, and no request has to be
/// broken off from outside.
final class Downloads {
    /// Where a range goes. [#accept] and [#end] are called by one thread at a time.
    interface Receiver {
        /// Waits until the block after `fetched` bytes may be held, and returns an array for it.
        byte[] room(long fetched, int length);

        /// Takes the next block. An empty range has one.
        void accept(byte[] block, int length);

        /// Called once, last.
        void end(@Nullable Throwable failure);
    }

    private static final Duration WATCH_INTERVAL = Duration.ofMillis(25);

    /// When everything is slow, more requests only make it worse. So hedges are rationed.
    private static final int RANGES_PER_HEDGE = 10;

    private static final int FIRST_HEDGES = 3;
    private static final long NOT_READING = Long.MIN_VALUE;

    private final Store store;
    private final BlockPool pool;
    private final Meter meter;
    private final Executor threads;
    private final Pace pace = new Pace();
    private final Set<Transfer> running = ConcurrentHashMap.newKeySet();
    private final AtomicLong started = new AtomicLong();

    /// @param threads are interrupted when the downloads are no longer wanted
    /// @param hedged false if the user has limited the connections
    Downloads(Store store, BlockPool pool, Meter meter, Executor threads, boolean hedged) {
        this.store = store;
        this.pool = pool;
        this.meter = meter;
        this.threads = threads;
        if (hedged) {
            threads.execute(this::watch);
        }
    }

    /// Fetches on the calling thread, which may return before or after a hedge has ended the range.
    void fetch(ObjectInfo object, long offset, long length, Receiver receiver) {
        var transfer = new Transfer(object, offset, length, receiver);
        started.incrementAndGet();
        running.add(transfer);
        transfer.latest.run();
    }

    private void watch() {
        try {
            for (long hedges = 0; ; ) {
                Thread.sleep(WATCH_INTERVAL);
                long patience = running.isEmpty() ? 0 : pace.patience();
                for (Transfer transfer : running) {
                    if (hedges < FIRST_HEDGES + started.get() / RANGES_PER_HEDGE && transfer.hedge(patience)) {
                        hedges++;
                    }
                }
            }
        } catch (InterruptedException | RejectedExecutionException _) {
            // The downloads are over.
        }
    }

    private final class Transfer {
        private final ObjectInfo object;
        private final long offset;
        private final long length;
        private final Receiver receiver;

        /// The request that began last or brought the last block, and so the one to judge.
        private volatile Request latest;

        // Guarded by this object's monitor.
        private long fetched;
        private int hedges;
        private boolean ended;

        Transfer(ObjectInfo object, long offset, long length, Receiver receiver) {
            this.object = object;
            this.offset = offset;
            this.length = length;
            this.receiver = receiver;
            this.latest = new Request(this, 0);
        }

        /// Each further hedge of a range waits twice as long.
        synchronized boolean hedge(long patience) {
            if (ended || latest.lag() >> hedges <= patience) {
                return false;
            }
            hedges++;
            latest = new Request(this, fetched);
            threads.execute(latest);
            return true;
        }

        /// Returns false if another request has brought this block.
        synchronized boolean deliver(Request request, byte[] block, int count) {
            if (ended || request.position != fetched) {
                return false;
            }
            latest = request;
            receiver.accept(block, count);
            fetched += count;
            if (fetched == length) {
                end(null);
            }
            return true;
        }

        /// A request that has been overtaken no longer matters.
        synchronized void fail(Request request, Throwable failure) {
            if (!ended && request.position == fetched) {
                end(failure);
            }
        }

        private void end(@Nullable Throwable failure) {
            ended = true;
            running.remove(this);
            receiver.end(failure);
        }
    }

    private final class Request implements Runnable {
        private final Transfer transfer;
        private long position;
        private volatile long readingSince = NOT_READING;

        /// By how much its blocks have been later than allowed, less what it has made up since.
        private volatile long behind;

        Request(Transfer transfer, long position) {
            this.transfer = transfer;
            this.position = position;
        }

        /// Waiting for memory does not count.
        long lag() {
            long since = readingSince;
            return since == NOT_READING ? 0 : behind + System.nanoTime() - since;
        }

        @Override
        public void run() {
            try (ObjectReader reader = store.open(transfer.object);
                    InputStream body = reader.range(transfer.offset + position, transfer.length - position)) {
                carry(body);
            } catch (IOException e) {
                transfer.fail(this, JobException.cannot("read " + store.describe(transfer.object.key()), e));
            } catch (RuntimeException | Error e) {
                transfer.fail(this, e);
            }
        }

        private void carry(InputStream body) throws IOException {
            long allowance = pace.allowance();
            long laterNanos = 0;
            int blocks = 0;
            do {
                int count = (int) Math.min(pool.blockBytes(), transfer.length - position);
                byte[] block = transfer.receiver.room(position, count);
                long nanos = read(body, block, count);
                if (!transfer.deliver(this, block, count)) {
                    pool.give(block);
                    return;
                }
                position += count;
                if (blocks++ > 0) {
                    laterNanos += nanos;
                    behind = Math.max(0, behind + nanos - allowance);
                } else if (count > 0) {
                    pace.firstBlockTook(nanos);
                }
            } while (position < transfer.length);
            if (blocks > 1) {
                pace.laterBlocksTook(laterNanos / (blocks - 1));
            }
        }

        /// Returns how long it took.
        private long read(InputStream body, byte[] block, int count) throws IOException {
            long start = System.nanoTime();
            readingSince = start;
            try (var _ = meter.busy(Stage.FETCH)) {
                if (body.readNBytes(block, 0, count) < count) {
                    throw new EOFException("the download ended early");
                }
            }
            readingSince = NOT_READING;
            return System.nanoTime() - start;
        }
    }
}
