package dev.millrace.core.file;

import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.List;

/// The files of each task.
record FileWritePlan(
        StoreSpec store, Encoding encoding, Schema schema, List<Task> tasks, List<List<FileTarget>> targets)
        implements WritePlan {

    /// The files of one task, in the order of its targets.
    record StagedFiles(List<StagedObject> objects) implements Staged {}

    @Override
    public FileEncoder newEncoder(JobContext context) {
        return new FileEncoder(encoding, schema, context);
    }

    @Override
    public TaskWriter open(Task task, JobContext context) {
        return new FileTaskWriter(this, task, null, context);
    }

    @Override
    public TaskWriter reopen(Task task, Saved checkpoint, JobContext context) {
        return new FileTaskWriter(this, task, checkpoint, context);
    }

    @Override
    public Class<? extends Staged> stagedType() {
        return StagedFiles.class;
    }

    @Override
    public void commit(List<Staged> staged, JobContext context) {
        for (int task = 0; task < staged.size(); task++) {
            List<StagedObject> objects = ((StagedFiles) staged.get(task)).objects();
            for (int file = 0; file < objects.size(); file++) {
                context.get(store)
                        .publish(objects.get(file), targets.get(task).get(file).condition());
            }
        }
    }

    @Override
    public void discard(Staged staged, JobContext context) {
        Cleanup.each(((StagedFiles) staged).objects(), context.get(store)::discard);
    }
}
