package dev.millrace.core.engine;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.Position;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.state.Journal;
import dev.millrace.core.state.Saved;
import java.util.List;

/// One run of a job that keeps a journal. It passes over each step that the journal shows to be done.
///
/// ```
/// begun -> checkpoint ... checkpoint -> staged -> published -> finished
/// ```
final class ResumableRun {
    static final String STAGED = "staged";

    private record AllStaged(List<Saved> tasks, Tally tally) {}

    private final Plan plan;
    private final JobContext context;
    private final Journal journal;

    private ResumableRun(Plan plan, JobContext context) {
        this.plan = plan;
        this.context = context;
        this.journal = context.journal();
    }

    static Receipt run(Job job, JobContext context) {
        long startNanos = System.nanoTime();
        if (!(job.sink() instanceof ResumableSink sink)) {
            throw new UsageException("--resume does not work with this destination, which cannot stage its rows");
        }
        ReadPlan read = Engine.read(job, context);
        Leftovers leftovers = sink.leftovers();
        var life = new Milestones(read.inputs(), leftovers, context);
        life.run(sink.adds(), () -> {
            var run = new ResumableRun(Engine.plan(job, read, context), context);
            life.begin();
            run.stageAndCommit();
            return () -> run.plan.write().release(context);
        });
        return Receipt.of(read.inputs(), context.meter(), System.nanoTime() - startNanos);
    }

    private void stageAndCommit() {
        journal.requireSame("columns", () -> plan.read().schema().toString());
        try (var _ = context.meter().busy(Stage.PLAN)) {
            plan.write().prepare(context);
        }
        List<Staged> staged =
                journal.latest(STAGED, AllStaged.class).map(this::takeUp).orElseGet(this::stage);
        try (var _ = context.meter().busy(Stage.COMMIT)) {
            context.cancellation().throwIfCancelled();
            Rejects.of(context).publishWith(() -> plan.write().commit(staged, context));
        }
    }

    private List<Staged> takeUp(AllStaged earlier) {
        context.log().log(Log.Level.INFO, "Resuming: all rows are staged, and only the commit is left");
        earlier.tally.resume(context);
        return restore(earlier.tasks);
    }

    private List<Staged> restore(List<Saved> tasks) {
        return tasks.stream()
                .<Staged>map(task -> task.as(plan.write().stagedType()))
                .toList();
    }

    private List<Staged> stage() {
        context.cancellation().throwIfCancelled();
        List<Task> tasks = plan.write().tasks();
        if (tasks.isEmpty()) {
            return List.of();
        }
        List<Input> inputs = plan.read().inputs();
        var writers = new TaskWriters(plan.write(), tasks, context);
        List<Staged> staged;
        try {
            Position from = open(writers);
            Feed feed = plan.read().open(from, inputs.size(), context);
            try (var checkpoints =
                    Checkpoints.arePinned(inputs) ? new Checkpoints(inputs, from, writers, context) : null) {
                Pipeline.run(plan, feed, writers, checkpoints, context);
                staged = writers.finish();
                if (checkpoints != null) {
                    checkpoints.dropUnsaved();
                }
            }
        } catch (RuntimeException | Error e) {
            Engine.cleanUp(writers.opened(), WritePlan.TaskWriter::suspend, context);
            throw e;
        }
        journal.pledge(STAGED, new AllStaged(Checkpoints.save(staged), Tally.of(context)));
        return staged;
    }

    /// Returns where the reading starts.
    private Position open(TaskWriters writers) {
        Checkpoint checkpoint =
                journal.latest(Checkpoint.NAME, Checkpoint.class).orElse(null);
        if (checkpoint == null) {

            writers.start();
            return Position.startOf(0);
        }
        Position from = checkpoint.position();
        List<Input> inputs = plan.read().inputs();
        context.log().log(
                Log.Level.INFO,
                "Resuming after " + checkpoint.tally().read() + " rows, at byte " + from.offset() + " of "
                        + inputs.get(from.input()).name());
        context.meter()
                .add(Meter.Count.BYTES_EXPECTED, -Math.max(0, Input.totalBytes(inputs.subList(0, from.input()))));
        checkpoint.tally().resume(context);
        writers.resume(restore(checkpoint.finished()), checkpoint.writer());
        return from;
    }
}
