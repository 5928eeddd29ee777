package dev.millrace.google.bigquery.load;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Part;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Permits;
import dev.millrace.core.split.Spool;
import java.io.File;
import org.jspecify.annotations.Nullable;

/// Keeps the bytes of a direct upload in a temporary file until its job has succeeded, as BigQuery keeps none of a
/// failed one. A load needs no disk: without one there is just no copy.
final class ShardCopy {
    /// Bounds the disk that a load takes if BigQuery is slower than the uploads.
    private static final JobContext.Key<Permits> COPIES = _ -> new Permits(16);

    private static final long FREE_BYTES_NEEDED = 1L << 30;

    private record Kept(Spool spool, Spool.Entry bytes) {}

    private final Log log;
    private final Permits.Permit permit;
    private @Nullable Kept kept;
    private boolean closed;

    /// Waits while too many copies are held.
    ShardCopy(JobContext context) {
        this.log = context.log();
        this.permit = context.get(COPIES).take();
        if (new File(System.getProperty("java.io.tmpdir")).getUsableSpace() >= FREE_BYTES_NEEDED) {
            try {
                var spool = new Spool();
                kept = new Kept(spool, spool.newEntry());
            } catch (JobException e) {
                giveUp(e);
            }
        }
    }

    synchronized void append(Part chunk) {
        if (kept instanceof Kept(Spool _, Spool.Entry bytes)) {
            try {
                chunk.forEachBlock(
                        block -> bytes.write(block.array(), block.arrayOffset() + block.position(), block.remaining()));
            } catch (JobException e) {
                giveUp(e);
            }
        }
    }

    synchronized boolean isWhole() {
        return kept != null;
    }

    /// Does nothing unless the copy is whole.
    synchronized void copyTo(ByteSink out) {
        if (kept != null) {
            kept.bytes.copyTo(out);
        }
    }

    synchronized void close() {
        if (!closed) {
            closed = true;
            permit.close();
            drop();
        }
    }

    private void giveUp(JobException why) {
        log.log(Log.Level.DEBUG, "A load job cannot be repeated: " + why.getMessage());
        drop();
    }

    private void drop() {
        if (kept != null) {
            kept.spool.close();
            kept = null;
        }
    }
}
