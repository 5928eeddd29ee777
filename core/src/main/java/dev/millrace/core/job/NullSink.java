package dev.millrace.core.job;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.type.Schema;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// Discards the rows, once they have been parsed and checked.
public record NullSink() implements ResumableSink, Leftovers {
    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        return new Discard(List.of(new Task(0, 0, inputs.size())));
    }

    @Override
    public boolean adds() {
        return false;
    }

    @Override
    public Leftovers leftovers() {
        return this;
    }

    @Override
    public String place(JobContext context) {
        return "null:";
    }

    @Override
    public void discardNoted(JobContext context) {}

    @Override
    public int sweep(Instant before, JobContext context) {
        return 0;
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
        public TaskWriter reopen(Task task, Saved checkpoint, JobContext context) {
            return new Nothing();
        }

        @Override
        public Class<? extends Staged> stagedType() {
            return Nothing.class;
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

        @Override
        public Cost checkpointCost() {
            return Cost.LOW;
        }

        @Override
        public Supplier<Saved> checkpoint() {
            return () -> Saved.of(this);
        }
    }
}
