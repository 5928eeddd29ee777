package dev.millrace.core.file;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.job.Feed;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.ObjLongConsumer;

/// Reads all of a feed on every worker, in no order, to look at each of its values.
final class Survey {
    private final JobContext context;
    private final Feed feed;
    private final SortedMap<Long, RuntimeException> faults = new ConcurrentSkipListMap<>();
    private long claimed;

    private Survey(JobContext context, Feed feed) {
        this.context = context;
        this.feed = feed;
    }

    /// Gives each observer a worker, and returns once they have seen all the batches.
    static void run(Feed feed, List<? extends ObjLongConsumer<Batch>> observers, JobContext context) {
        var survey = new Survey(context, feed);
        var all = Futures.all(observers.stream()
                .map(observer -> CompletableFuture.supplyAsync(
                        () -> survey.work(observer),
                        task -> Stage.PLAN.threads().newThread(task).start()))
                .toList());
        context.cancellation().onCancel(all::completeExceptionally);
        Futures.await(all);
        if (!survey.faults.isEmpty()) {
            throw survey.faults.firstEntry().getValue();
        }
    }

    private boolean work(ObjLongConsumer<Batch> observer) {
        Feed.Cursor cursor = feed.newCursor();
        long sequence = Long.MAX_VALUE;
        try {
            for (sequence = claim(cursor); sequence >= 0; sequence = claim(cursor)) {
                long number = sequence;
                new BadRows().read(() -> {
                    Batch batch = cursor.read();
                    observer.accept(batch, number);
                    return batch;
                });
                sequence = Long.MAX_VALUE;
            }
        } catch (RuntimeException e) {
            faults.putIfAbsent(sequence, e);
        }
        return true;
    }

    private synchronized long claim(Feed.Cursor cursor) {
        context.cancellation().throwIfCancelled();
        return faults.isEmpty() && cursor.claim() ? claimed++ : -1;
    }
}
