package dev.millrace.formats.guess;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.InputObjects;
import dev.millrace.core.job.Feed;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Reads all of an input on every worker, to look at each of its values. Malformed records are passed over.
final class Survey {
    /// Looks at the batches of one worker.
    interface Observer {
        /// @param sequence rises with the batch's place in the input
        void see(Batch batch, long sequence);
    }

    private final JobContext context;
    private final Feed feed;
    private final SortedMap<Long, RuntimeException> faults = new ConcurrentSkipListMap<>();
    private long claimed;

    private Survey(JobContext context, Feed feed) {
        this.context = context;
        this.feed = feed;
    }

    /// Returns the observers, once they have seen all that `format` makes of the input.
    static <T extends Observer> List<T> run(
            InputObjects input, InputFormat format, Schema schema, Supplier<T> newObserver) {
        JobContext context = input.context();
        long bytesBefore = context.meter().get(Meter.Count.BYTES_READ);
        List<T> observers = Stream.generate(newObserver)
                .limit(context.resources().threads())
                .toList();
        try (Feed feed = input.open(format, schema)) {
            var survey = new Survey(context, feed);
            List<CompletableFuture<Boolean>> workers = observers.stream()
                    .map(observer -> CompletableFuture.supplyAsync(
                            () -> survey.work(observer),
                            task -> Stage.PLAN.threads().newThread(task).start()))
                    .toList();
            var all = Futures.all(workers);
            context.cancellation().onCancel(all::completeExceptionally);
            Futures.await(all);
            survey.throwFirstFault();
        }
        // The job's progress and receipt count each byte of the input once.
        context.meter()
                .add(Meter.Count.BYTES_READ, bytesBefore - context.meter().get(Meter.Count.BYTES_READ));
        return observers;
    }

    private boolean work(Observer observer) {
        Feed.Cursor cursor = feed.newCursor();
        long sequence = Long.MAX_VALUE;
        try {
            for (sequence = claim(cursor); sequence >= 0; sequence = claim(cursor)) {
                observer.see(new BadRows().read(cursor::read), sequence);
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

    private void throwFirstFault() {
        if (!faults.isEmpty()) {
            throw faults.firstEntry().getValue();
        }
    }
}
