package dev.millrace.core.engine;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.core.state.StateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// The state of one job, held for one run. The job's context takes its [#journal], and then [Engine#run] goes on where
/// the last run stopped.
public final class ResumeState implements AutoCloseable {
    private final Path path;
    private final StateFile file;

    private ResumeState(Path path) {
        this.path = path;
        this.file = StateFile.open(path);
    }

    /// @param settings all that decides the job's result, apart from its inputs, as a text without secrets
    public static ResumeState forRun(Path path, String settings) {
        var state = new ResumeState(path);
        try {
            state.forgetUnlessBegun();
            state.file.requireSame(Milestones.SETTINGS, () -> settings);
            return state;
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }
    }

    public static ResumeState forCleanup(Path path) {
        return new ResumeState(path);
    }

    public Journal journal() {
        return file;
    }

    /// Whether there is work for a later run to take up.
    public boolean isUnfinished() {
        return file.has(Milestones.BEGUN);
    }

    /// Call it last of all: until then, a run that is killed is finished by the next.
    public void succeeded() {
        if (isUnfinished()) {
            forget();
        }
    }

    /// Removes all that the job's runs have left, and then the state.
    public void discard(Leftovers leftovers, JobContext context) {
        file.latest(Milestones.BEGUN, Milestones.Begun.class).ifPresent(begun -> {
            if (!begun.place().equals(leftovers.place(context))) {
                throw new UsageException(path + " is the state of a job that writes to "
                        + (begun.place().isEmpty() ? "local files" : begun.place()) + "; name that destination");
            }
            if (file.has(ResumableRun.STAGED)) {
                context.log().log(
                        Log.Level.WARN,
                        file.has(Milestones.PUBLISHED)
                                ? "The job had published its rows, and they stay"
                                : "The job was stopped in its commit, so the destination may hold its rows; "
                                        + "look before you load them again");
            }
            Milestones.discard(leftovers, context);
        });
        deleteSpool();
        file.retain(_ -> false);
    }

    private void forgetUnlessBegun() {
        if (!isUnfinished() && !file.isEmpty()) {
            forget();
        }
    }

    private void forget() {
        deleteSpool();
        file.retain(Milestones.FINISHED::equals);
    }

    private void deleteSpool() {
        Path spool = Rejects.spoolOf(file);
        try {
            Files.deleteIfExists(spool);
        } catch (IOException e) {
            throw JobException.cannot("remove " + spool, e);
        }
    }

    @Override
    public void close() {
        try (file) {
            forgetUnlessBegun();
        }
    }
}
