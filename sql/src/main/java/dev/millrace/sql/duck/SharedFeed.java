package dev.millrace.sql.duck;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/// Lets any threads read a feed, and closes it as soon as they have read all of it.
final class SharedFeed implements AutoCloseable {
    private final Feed feed;
    private final Meter meter;
    private final Rejects rejects;

    /// Held while a claim waits for input.
    private final ReentrantLock claimLock = new ReentrantLock();

    // Guarded by this object's monitor, which is never held for long.
    private final NavigableMap<Long, Throwable> failures = new TreeMap<>();
    private @Nullable Thread claimer;
    private final Map<Long, BadRows> unadmitted = new HashMap<>();
    private long claims;
    private long admitted;
    private int reading;
    private boolean exhausted;
    private boolean closed;

    SharedFeed(Feed feed, JobContext context) {
        this.feed = feed;
        this.meter = context.meter();
        this.rejects = Rejects.of(context);
    }

    Stage supplier() {
        return feed.supplier();
    }

    Reader newReader() {
        return new Reader();
    }

    /// If the failure is one of this feed's, the first of those in input order, which is the same on every run.
    synchronized Throwable earliest(Throwable failure) {
        return failures.containsValue(failure) ? failures.firstEntry().getValue() : failure;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            feed.close();
        }
    }

    /// Returns the claim's place in the input, or -1 if there is nothing to claim.
    private synchronized long startClaim() {
        if (exhausted) {
            return -1;
        }
        claimer = Thread.currentThread();
        return claims++;
    }

    private synchronized void endClaim(boolean claimed) {
        claimer = null;
        reading += claimed ? 1 : 0;
        exhausted |= !claimed;
        settle();
    }

    /// Hands the bad rows of the slices on in input order, whatever the order in which they were read.
    private synchronized void admit(long sequence, BadRows slice) {
        unadmitted.put(sequence, slice);
        for (BadRows next = unadmitted.remove(admitted); next != null; next = unadmitted.remove(admitted)) {
            try {
                rejects.admit(next);
            } catch (RuntimeException e) {
                fail(admitted, e);
                throw e;
            }
            admitted++;
        }
    }

    private synchronized void endRead() {
        reading--;
        settle();
    }

    private synchronized void fail(long sequence, Throwable failure) {
        failures.put(sequence, failure);
        exhausted = true;
    }

    /// After a failure, a claim must not go on waiting for a silent pipe. Interrupting it can close the input, so that
    /// is put off until the slices before it have been read.
    private void settle() {
        if (exhausted && reading == 0) {
            if (claimer != null) {
                claimer.interrupt();
            } else if (failures.isEmpty()) {
                close();
            }
        }
    }

    /// A cursor. One thread at a time uses it.
    final class Reader {
        private Feed.@Nullable Cursor cursor;
        private long sequence;

        /// The next slice, or null if none is left or another reader has failed.
        @Nullable
        Batch next() {
            return claim() ? read() : null;
        }

        boolean claim() {
            try (var _ = meter.waitingFor(feed.supplier())) {
                claimLock.lockInterruptibly();
                try {
                    sequence = startClaim();
                    return sequence >= 0 && claimNext();
                } finally {
                    claimLock.unlock();
                }
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
        }

        private boolean claimNext() {
            boolean claimed = false;
            try {
                cursor = cursor == null ? feed.newCursor() : cursor;
                claimed = cursor.claim();
                return claimed;
            } catch (RuntimeException | Error e) {
                fail(sequence, e);
                throw e;
            } finally {
                endClaim(claimed);
            }
        }

        Batch read() {
            try {
                BadRows badRows = rejects.newSlice();
                Batch batch = badRows.read(requireNonNull(cursor)::read);
                admit(sequence, badRows);
                return batch;
            } catch (RuntimeException | Error e) {
                fail(sequence, e);
                throw e;
            } finally {
                endRead();
            }
        }
    }
}
