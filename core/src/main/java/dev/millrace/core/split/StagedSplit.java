package dev.millrace.core.split;

import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.job.Staged;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The staged files of a job. No store publishes many at once, so a commit that fails takes back what it can, and
/// says what it has left.
///
/// @param superseded the earlier files of their partitions
record StagedSplit(List<File> files, List<String> superseded) implements Staged {
    private static final int PARALLEL_REQUESTS = 16;
    private static final String MIXED = "; the destination now mixes old and new files, so run the job again";

    record File(StagedObject object, Precondition condition) implements Serializable {
        boolean isNew() {
            return condition instanceof Precondition.Absent;
        }
    }

    /// Adds files first, since that can be undone; then overwrites; then removes.
    void publish(SplitPlan plan, JobContext context) {
        Store store = context.get(plan.sink().store());
        EarlierFiles earlier = plan.earlier();
        Log log = context.log();
        Set<String> done = files.stream().map(file -> file.object.key()).collect(Collectors.toCollection(HashSet::new));
        var rivals = new Rivals(plan, done, context);
        rivals.refuseBeforePublishing();
        Queue<File> published = new ConcurrentLinkedQueue<>();
        try {
            for (boolean added : List.of(true, false)) {
                each(files.stream().filter(file -> file.isNew() == added).toList(), file -> {
                    store.publish(file.object, file.condition);
                    published.add(file);
                });
            }
            rivals.refuseAfterPublishing();
        } catch (JobException e) {
            // A rerun finishes the commit, unless another job is in its way.
            throw context.journal().isKept() && !(e instanceof ExistsException)
                    ? new JobException(e.getMessage() + MIXED, e)
                    : undo(published, store, e);
        }

        List<String> obsolete = Stream.concat(superseded.stream(), earlier.superseded().stream())
                .filter(done::add)
                .toList();
        try {
            each(obsolete, store::delete);
        } catch (JobException e) {
            throw new JobException(e.getMessage() + MIXED, e);
        }
        if (!obsolete.isEmpty()) {
            log.log(Log.Level.INFO, "Removed " + some(obsolete, store));
        }
        List<String> others =
                earlier.others().stream().filter(key -> !done.contains(key)).toList();
        if (!others.isEmpty()) {
            log.log(
                    Log.Level.WARN,
                    "The destination also holds " + some(others, store) + ", which this job did not write");
        }
    }

    private static String some(List<String> keys, Store store) {
        return store.describe(keys.getFirst()) + (keys.size() > 1 ? " and " + (keys.size() - 1) + " more" : "");
    }

    private JobException undo(Collection<File> published, Store store, JobException failure) {
        try {
            each(published.stream().filter(File::isNew).toList(), file -> store.delete(file.object.key()));
            if (published.stream().allMatch(File::isNew)) {
                return failure;
            }
        } catch (JobException e) {
            failure.addSuppressed(e);
        }
        return new JobException(
                failure.getMessage() + "; the destination now holds a part of the new rows, so run the job"
                        + " again to replace all, or take them out before appending again",
                failure);
    }

    void discard(Store store) {
        each(files, file -> store.discard(file.object));
    }

    /// Tries them all, then throws the first failure.
    private static <T> void each(List<T> items, Consumer<T> request) {
        try (ExecutorService threads = Executors.newFixedThreadPool(PARALLEL_REQUESTS, Stage.COMMIT.threads())) {
            List<Future<?>> requests = items.stream()
                    .<Future<?>>map(item -> threads.submit(() -> request.accept(item)))
                    .toList();
            Cleanup.each(requests, Futures::await);
        }
    }
}
