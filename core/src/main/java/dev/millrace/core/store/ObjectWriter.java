package dev.millrace.core.store;

import dev.millrace.core.state.Suspendable;
import java.util.concurrent.CompletableFuture;

/// Stages one object. One thread at a time uses it, and ends it with [#finish] or [#abort].
public interface ObjectWriter extends Suspendable {
    /// Takes a copy of the bytes. Blocks while the job's upload budget is spent; several writers that are open at
    /// once must not block each other for good.
    void write(byte[] data, int offset, int length);

    /// Ends the object without waiting for uploads in flight. If the future fails, call [#abort].
    CompletableFuture<StagedObject> finish();

    /// Stops what is in flight and removes all that was staged. May follow any call, also [#finish] and itself, and
    /// leaves a published object alone.
    void abort();
}
