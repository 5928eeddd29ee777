package dev.millrace.core.job;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Discards the rows, once they have been parsed and checked.
public record NullSink() implements Sink {
    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        return new Discard(List.of(new Task(0, 0, inputs.size())));
    }

    private record Discard(List<Task> tasks) implements WritePlan {
        @Override
        public Encoder newEncoder(JobContext context) {
            return (_, _) -> {};
        }

        @Override
        public TaskWriter open(Task task, JobContext context) {
            return new Nothing();
        }

        @Override
        public void commit(List<Staged> staged, JobContext context) {}

        @Override
        public void discard(Staged staged, JobContext context) {}
    }

    private record Nothing() implements WritePlan.TaskWriter, Staged {
        @Override
        public void write(ByteOutput encoded, int rows) {}

        @Override
        public CompletableFuture<Staged> finish() {
            return CompletableFuture.completedFuture(this);
        }

        @Override
        public void abort() {}
    }
}
