package dev.millrace.core.file;

import dev.millrace.core.job.Leftovers;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.StoreSpec;
import java.time.Instant;

/// The staged objects for keys that start with a prefix.
public record StoreLeftovers(StoreSpec store, String prefix) implements Leftovers {
    @Override
    public String place(JobContext context) {
        return context.get(store).describe("");
    }

    @Override
    public void discardNoted(JobContext context) {
        context.get(store).discardNoted();
    }

    @Override
    public int sweep(Instant before, JobContext context) {
        return context.get(store).sweep(prefix, before);
    }
}
