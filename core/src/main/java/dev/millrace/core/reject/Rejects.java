package dev.millrace.core.reject;

import dev.millrace.core.error.BadRecordException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.state.Journal;
import dev.millrace.core.store.Location;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The bad rows of a job. They are counted and spooled in input order, so that neither the threads nor the slices
/// have a say in which one is too many, and are published when the good rows are.
public final class Rejects implements JobContext.Shared {
    private static final JobContext.Key<Rejects> KEY = Rejects::new;

    /// What becomes of the rejects that a file holds already.
    public enum IfExists {
        REFUSE,
        APPEND,
        REPLACE
    }

    /// What the user has said for the whole job.
    ///
    /// @param tolerance overrides that of any source or transform
    /// @param file null keeps the rows in a new file in the working directory
    public record Policy(
            @Nullable Tolerance tolerance, @Nullable Location file, IfExists ifExists) implements Serializable {}

    /// How far a job has come.
    ///
    /// @param records those read, good and bad
    /// @param bytes the length of the spool
    /// @param lastObject that of its last line
    public record Progress(
            long records,
            long rejected,
            long bytes,
            @Nullable String lastObject) implements Serializable {}

    private final JobContext context;
    private volatile @Nullable Tolerance tolerance;
    private volatile @Nullable Location named;
    private @Nullable RejectsFile file;
    private @Nullable RejectSpool spool;
    private @Nullable BadRecordException tooMany;
    private long records;
    private long rejected;

    private Rejects(JobContext context) {
        this.context = context;
    }

    public static Rejects of(JobContext context) {
        return context.get(KEY);
    }

    /// Call it before the job starts. Refuses a file that may not be written.
    public synchronized void follow(Policy policy) {
        tolerance = policy.tolerance;
        named = policy.file;
        file = policy.file == null ? null : RejectsFile.named(policy.file, policy.ifExists, context);
    }

    /// Makes the collector of one slice.
    public BadRows newSlice() {
        return new BadRows(tolerance);
    }

    /// Takes the bad rows of the next slice in input order, and throws at the first that is too many.
    public synchronized void admit(BadRows slice) {
        requireWithinLimits();
        List<Reject> found = slice.inOrder();
        int malformed = 0;
        for (Reject reject : found) {
            Tolerance allowed = reject.tolerance();
            if (!allowed.allows(++rejected, records + reject.row() + malformed + 1)) {
                tooMany = reject.fault()
                        .advising("this is bad row " + rejected + ", but " + allowed.option() + " allows only "
                                + allowed.limits());
                throw tooMany;
            }
            malformed += reject.inBatch() ? 0 : 1;
        }
        records += slice.records();
        if (!found.isEmpty()) {
            spool().append(found);
            context.meter().add(Meter.Count.ROWS_READ, found.size());
            context.meter().add(Meter.Count.ROWS_REJECTED, found.size());
        }
    }

    /// Where the bad rows of a job with a kept journal wait. The file outlives the run.
    public static Path spoolOf(Journal journal) {
        return journal.companion("rejects");
    }

    /// Removes the copies of the file that earlier runs have staged.
    public void discardNoted() {
        RejectsFile.discardNoted(named, context);
    }

    /// Goes on from a [#checkpoint] of an earlier run.
    public synchronized void resume(Progress saved) {
        if (saved.bytes > 0) {
            spool = RejectSpool.at(spoolOf(context.journal()), saved.bytes);
            spool.lines().restart(saved.lastObject);
        }
        records = saved.records;
        rejected = saved.rejected;
    }

    /// Makes what has been admitted durable.
    public synchronized Progress checkpoint() {
        return spool == null
                ? new Progress(records, rejected, 0, null)
                : new Progress(records, rejected, spool.force(), spool.lines().lastObject());
    }

    /// Runs the commit of the good rows and publishes the bad ones. Those are staged first, so that a job which could
    /// not keep them publishes nothing.
    public synchronized void publishWith(Runnable commit) {
        requireWithinLimits();
        RejectsFile target = file == null && rejected > 0 ? RejectsFile.unnamed(context) : file;
        if (target == null) {
            commit.run();
        } else {
            String name = target.publish(spool(), commit);
            if (rejected > 0) {
                String rows =
                        rejected == 1 ? "1 bad row was skipped, and is" : rejected + " bad rows were skipped, and are";
                context.log().log(Log.Level.WARN, rows + " kept in " + name);
            }
        }
        close();
        spool = null;
        file = null;
        rejected = 0;
    }

    /// A query with a limit may end without having heard of the failure.
    private void requireWithinLimits() {
        if (tooMany != null) {
            throw tooMany;
        }
    }

    private RejectSpool spool() {
        if (spool == null) {
            Journal journal = context.journal();
            spool = journal.isKept() ? RejectSpool.at(spoolOf(journal), 0) : RejectSpool.temporary();
        }
        return spool;
    }

    @Override
    public synchronized void close() {
        if (spool != null) {
            spool.close();
        }
    }
}
