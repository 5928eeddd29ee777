package dev.millrace.core.engine;

import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.Transform;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.function.Consumer;

/// The three steps of a job. [#run] takes them in one process; each can also be taken alone, since all that passes
/// between them is serialisable. Whoever takes them apart also calls [WritePlan#prepare] and [WritePlan#release].
public final class Engine {
    private Engine() {}

    /// Publishes all of the job's rows, or throws. Nothing is published before the commit, which is as atomic as the
    /// sink can make it.
    public static Receipt run(Job job, JobContext context) {
        if (context.journal().isKept()) {
            return ResumableRun.run(job, context);
        }
        long startNanos = System.nanoTime();
        Plan plan = plan(job, context);
        try {
            try (var _ = context.meter().busy(Stage.PLAN)) {
                plan.write().prepare(context);
            }
            commit(plan, stage(plan, plan.write().tasks(), context), context);
        } finally {
            Cleanup.orWarn(context.log(), () -> plan.write().release(context));
        }
        return Receipt.of(plan.read().inputs(), context.meter(), System.nanoTime() - startNanos);
    }

    /// Pins the inputs and checks the destination. Changes nothing.
    public static Plan plan(Job job, JobContext context) {
        return plan(job, read(job, context), context);
    }

    static ReadPlan read(Job job, JobContext context) {
        try (var _ = context.meter().busy(Stage.PLAN)) {
            ReadPlan read = job.source().plan(context);
            PinnedInputs.set(read.inputs(), context);
            return read;
        }
    }

    static Plan plan(Job job, ReadPlan read, JobContext context) {
        try (var _ = context.meter().busy(Stage.PLAN)) {
            Schema schema = Transform.schemaAfter(job.transforms(), read.schema());
            context.meter().add(Meter.Count.BYTES_EXPECTED, Math.max(0, Input.totalBytes(read.inputs())));
            return new Plan(read, job.transforms(), job.sink().plan(schema, read.inputs(), context));
        }
    }

    /// Stages consecutive tasks of the plan. After a failure, nothing of them is left.
    public static List<Staged> stage(Plan plan, List<Task> tasks, JobContext context) {
        context.cancellation().throwIfCancelled();
        if (tasks.isEmpty()) {
            return List.of();
        }
        var writers = new TaskWriters(plan.write(), tasks, context);
        try {
            writers.start();
            Feed feed = plan.read()
                    .open(tasks.getFirst().firstInput(), tasks.getLast().endInput(), context);
            Pipeline.run(plan, feed, writers, null, context);
            return writers.finish();
        } catch (RuntimeException | Error e) {
            cleanUp(writers.opened(), WritePlan.TaskWriter::abort, context);
            throw e;
        }
    }

    /// Publishes what all the plan's tasks have staged. After a failure, nothing stays staged.
    public static void commit(Plan plan, List<Staged> staged, JobContext context) {
        try (var _ = context.meter().busy(Stage.COMMIT)) {
            context.cancellation().throwIfCancelled();
            Rejects.of(context).publishWith(() -> plan.write().commit(staged, context));
        } catch (RuntimeException | Error e) {
            cleanUp(staged, part -> plan.write().discard(part, context), context);
            throw e;
        }
    }

    static <T> void cleanUp(List<T> leftovers, Consumer<T> remove, JobContext context) {
        leftovers.forEach(leftover -> Cleanup.orWarn(context.log(), () -> remove.accept(leftover)));
    }
}
