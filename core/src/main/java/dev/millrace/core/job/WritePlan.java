package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.state.Suspendable;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// A sink with its tasks settled. Tasks stage their rows apart from each other, and one commit publishes them all.
public interface WritePlan extends Serializable {
    /// The tasks in order. Together they cover each input once.
    List<Task> tasks();

    /// Makes what the tasks need at the destination, once and before any of them.
    default void prepare(JobContext context) {}

    /// Removes what [#prepare] made for this job alone, however far that came and however the job ended.
    default void release(JobContext context) {}

    /// Makes the encoder of one worker.
    Encoder newEncoder(JobContext context);

    TaskWriter open(Task task, JobContext context);

    /// Goes on with a task from a checkpoint of its writer, and drops whatever that wrote afterwards.
    default TaskWriter reopen(Task task, Saved checkpoint, JobContext context) {
        throw new UnsupportedOperationException("this sink has no checkpoints");
    }

    /// The record that the writers of a [ResumableSink] finish with.
    default Class<? extends Staged> stagedType() {
        throw new UnsupportedOperationException("this sink cannot be resumed");
    }

    /// Publishes what all the tasks have staged, given in task order.
    void commit(List<Staged> staged, JobContext context);

    /// Removes whatever of `staged` has not been published.
    void discard(Staged staged, JobContext context);

    /// The parallel half of writing: it turns rows into the bytes that a [TaskWriter] takes.
    interface Encoder extends AutoCloseable {
        /// Appends the encoded rows of a batch that has some.
        void encode(Batch batch, ByteOutput out);

        @Override
        default void close() {}
    }

    /// The ordered half of writing. One thread at a time uses it.
    interface TaskWriter extends Suspendable {
        /// Takes the next encoded batch, and keeps no reference to the buffer.
        void write(ByteOutput encoded, int rows);

        /// Ends the task without waiting for uploads in flight.
        CompletableFuture<Staged> finish();

        /// Removes all that this writer has staged. May follow any call.
        void abort();
    }
}
