package dev.millrace.core.format;

import dev.millrace.core.runtime.BlockPool;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/// Threads on which a decoder may work ahead in its stream. One stream at a time is offered them.
public interface DecodeThreads {
    /// How many tasks can run at once.
    int count();

    /// What the stream may hold for its tasks, in all.
    long memoryBytes();

    /// Whether the workers are short of this stream's bytes. If not, work ahead would only take their cores.
    boolean areNeeded();

    /// The pool that all streams share for blocks of this size.
    BlockPool pool(int blockBytes);

    <T> Future<T> submit(Supplier<T> task);

    /// Waits for a task. The time does not count as the stream's work.
    <T> T await(Future<T> task);
}
