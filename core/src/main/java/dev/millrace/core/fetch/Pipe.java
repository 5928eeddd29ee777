package dev.millrace.core.fetch;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;

/// An input that can be opened only once. It stays open for the job, so that a look at its head takes nothing away.
record Pipe(ObjectReader reader, InputStream stream) implements JobContext.Shared {
    record Key(StoreSpec store, ObjectInfo object) implements JobContext.Key<Pipe> {
        @Override
        public Pipe open(JobContext context) {
            // Opening a FIFO waits for its writer, and no interrupt ends that wait.
            Store opened = context.get(store);
            ObjectReader reader = Futures.await(CompletableFuture.supplyAsync(
                    () -> opened.open(object),
                    task -> Stage.READ.threads().newThread(task).start()));
            try {
                return new Pipe(reader, new BufferedInputStream(reader.range(0, ObjectInfo.UNKNOWN_SIZE)) {
                    @Override
                    public void close() {} // The pipe outlives each decoder that reads from it.
                });
            } catch (IOException e) {
                throw JobException.cannot("read " + opened.describe(object.key()), e);
            }
        }
    }

    @Override
    public void close() {
        reader.close();
    }
}
