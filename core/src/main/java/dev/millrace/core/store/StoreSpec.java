package dev.millrace.core.store;

import dev.millrace.core.runtime.JobContext;
import java.io.Serializable;

/// Plain data that says how to reach a [Store]. `context.get(spec)` opens it once for the job.
public interface StoreSpec extends JobContext.Key<Store>, Serializable {
    /// Whether a read waits on a network, and so should be started well ahead of the workers.
    default boolean isRemote() {
        return true;
    }

    /// Throws a `UsageException` if the store can only be read.
    default void requireWritable() {}
}
