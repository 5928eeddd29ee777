package dev.millrace.formats.scan;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.format.Chunk;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.MarkedChunk;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.state.Saved;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Hands a seam from each chunk of an object to the next, among the parsers of one pass. The seam holds whatever only
/// the text before a chunk can tell, and one worker owns it at a time.
public final class Seams<S extends Seams.Seam> {
    /// Far above any real record, yet small enough that a quote left open is noticed at once.
    public static final int MAX_RECORD_BYTES = 32 << 20;

    /// The wait for the seam is usually shorter than going to sleep and being woken.
    private static final int SPINS_BEFORE_SLEEP = 200;

    private static final int MAX_SAVED_TAIL_BYTES = 1 << 20;

    /// What one chunk hands to the next. It is also all that a later run needs to go on from there.
    public interface Seam {
        ByteOutput tail();

        /// Returns a copy, or null if reading cannot go on from here.
        @Nullable
        Saved save();

        /// Turns a new seam into the one that was saved.
        void restore(Saved saved);
    }

    /// One chunk's turn.
    ///
    /// @param offset that of the chunk in its object
    /// @param taken completes when the chunk before has handed the seam on
    /// @param given is completed when this one has
    public record Claim<S extends Seam>(
            String object,
            Chunk chunk,
            long offset,
            S seam,
            CompletableFuture<Boolean> taken,
            CompletableFuture<Boolean> given) {
        /// Whether the chunk had better just join the tail. A record that spans many chunks is scanned again only when
        /// it has grown by a quarter, which keeps the cost linear and few rows waiting behind it.
        ///
        /// @param scannedBytes the size of the tail when it was last found to be incomplete
        public boolean mayPutOff(int scannedBytes) {
            int joinedBytes = seam.tail().size() + chunk.length();
            return !chunk.isLast() && joinedBytes < scannedBytes + scannedBytes / 4 && joinedBytes <= MAX_RECORD_BYTES;
        }

        /// Waits until the seam is this chunk's.
        public void awaitSeam(Meter meter) {
            try (var _ = meter.waitingFor(Stage.INDEX)) {
                for (int spin = 0; spin < SPINS_BEFORE_SLEEP && !taken.isDone(); spin++) {
                    Thread.onSpinWait();
                }
                Futures.await(taken);
            }
        }

        /// @param stuck whether a faulty record keeps the chunks after this one from being read
        public void handOn(boolean stuck) {
            if (stuck) {
                given.completeExceptionally(new JobException("an earlier record is faulty"));
            } else {
                // Copying a tail for each of the chunks that it spans would take quadratic time.
                MarkedChunk marked = chunk.marked();
                if (marked != null && seam.tail().size() <= MAX_SAVED_TAIL_BYTES) {
                    marked.leave(seam.save());
                }
                given.complete(true);
            }
        }
    }

    private final Supplier<S> newSeam;
    private @Nullable S seam;
    private long offset;
    private CompletableFuture<Boolean> handover = CompletableFuture.completedFuture(true);

    /// @param newSeam makes the seam at the start of an object
    public Seams(Supplier<S> newSeam) {
        this.newSeam = newSeam;
    }

    /// The error for an object whose start gives no columns.
    ///
    /// @param wanted the kind of record that it lacks
    public static JobException noRecordIn(InputFormat.Head head, String wanted) {
        String problem = head.whole()
                ? "it has no " + wanted
                : "its first " + (head.length() >> 20) + " MiB has no " + wanted
                        + "; declare the columns to read records up to the limit of " + (MAX_RECORD_BYTES >> 20)
                        + " MiB";
        return new JobException(head.object() + " names no columns: " + problem);
    }

    /// Call this for one chunk at a time, in their order.
    public Claim<S> claim(String object, Chunk chunk) {
        MarkedChunk marked = chunk.marked();
        if (marked != null && marked.stateBefore() != null) {
            seam = newSeam.get();
            seam.restore(marked.stateBefore());
            offset = marked.offset();
        }
        Claim<S> claim = seam == null
                ? new Claim<>(
                        object,
                        chunk,
                        0,
                        newSeam.get(),
                        CompletableFuture.completedFuture(true),
                        new CompletableFuture<>())
                : new Claim<>(object, chunk, offset, seam, handover, new CompletableFuture<>());
        offset = claim.offset + chunk.length();
        seam = chunk.isLast() ? null : claim.seam;
        handover = claim.given;
        return claim;
    }
}
