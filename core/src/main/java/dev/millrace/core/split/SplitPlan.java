package dev.millrace.core.split;

import dev.millrace.core.job.Input;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.type.Schema;
import java.util.List;

/// One task, since any input may have rows for any file.
///
/// @param data the columns that the files hold
/// @param runName what the job's files in hive directories are called
record SplitPlan(SplitSink sink, Schema schema, Schema data, List<Input> inputs, String runName, EarlierFiles earlier)
        implements WritePlan {

    @Override
    public List<Task> tasks() {
        return List.of(new Task(0, 0, inputs.size()));
    }

    @Override
    public Encoder newEncoder(JobContext context) {
        return new SplitEncoder(this, context);
    }

    @Override
    public TaskWriter open(Task task, JobContext context) {
        return new SplitWriter(this, context);
    }

    @Override
    public TaskWriter reopen(Task task, Saved checkpoint, JobContext context) {
        return new SplitWriter(this, context).reopened(checkpoint);
    }

    @Override
    public Class<? extends Staged> stagedType() {
        return StagedSplit.class;
    }

    @Override
    public void commit(List<Staged> staged, JobContext context) {
        ((StagedSplit) staged.getFirst()).publish(this, context);
    }

    @Override
    public void discard(Staged staged, JobContext context) {
        ((StagedSplit) staged).discard(context.get(sink.store()));
    }
}
