package dev.millrace.core.engine;

import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.state.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/// Opens and finishes the writers of consecutive tasks as the rows pass from one task's inputs to the next. All the
/// tasks share one pipeline, so a thousand small ones keep the cores as busy as one large one.
final class TaskWriters {
    private final WritePlan plan;
    private final List<Task> tasks;
    private final JobContext context;
    private final List<WritePlan.TaskWriter> opened = new ArrayList<>();
    private final List<CompletableFuture<Staged>> finished = new ArrayList<>();

    /// Fails as soon as any finished task does, or the job is cancelled.
    private final CompletableFuture<List<Staged>> outcome = new CompletableFuture<>();

    TaskWriters(WritePlan plan, List<Task> tasks, JobContext context) {
        this.plan = plan;
        this.tasks = tasks;
        this.context = context;
        context.cancellation().onCancel(outcome::completeExceptionally);
    }

    /// Opens the first writer, so that a destination that cannot be written fails before anything is read.
    void start() {
        try (var _ = context.meter().busy(Stage.WRITE)) {
            openNext();
        }
    }

    /// In place of [#start], goes on from a checkpoint.
    ///
    /// @param earlier what the tasks before the open one have staged
    void resume(List<Staged> earlier, Saved writer) {
        earlier.forEach(staged -> finished.add(CompletableFuture.completedFuture(staged)));
        try (var _ = context.meter().busy(Stage.WRITE)) {
            opened.add(plan.reopen(tasks.get(finished.size()), writer, context));
        }
    }

    WritePlan.TaskWriter current() {
        return opened.getLast();
    }

    CompletableFuture<List<Staged>> finishedSoFar() {
        return Futures.all(List.copyOf(finished));
    }

    WritePlan.TaskWriter writerFor(int input) {
        while (input >= tasks.get(finished.size()).endInput()) {
            finishCurrent();
            openNext();
        }
        return opened.getLast();
    }

    /// Ends all tasks, also those without rows, and waits until they are staged.
    List<Staged> finish() {
        try (var _ = context.meter().busy(Stage.WRITE)) {
            finishCurrent();
            while (finished.size() < tasks.size()) {
                openNext();
                finishCurrent();
            }
        }
        Futures.forward(Futures.all(finished), outcome);
        if (!outcome.isDone()) {
            try (var _ = context.meter().waitingFor(Stage.UPLOAD)) {
                Futures.await(outcome);
            }
        }
        return Futures.await(outcome);
    }

    List<WritePlan.TaskWriter> opened() {
        return opened;
    }

    private void openNext() {
        if (outcome.isCompletedExceptionally()) {
            Futures.await(outcome);
        }
        opened.add(plan.open(tasks.get(finished.size()), context));
    }

    private void finishCurrent() {
        finished.add(opened.getLast().finish().whenComplete((_, failure) -> {
            if (failure != null) {
                outcome.completeExceptionally(failure);
            }
        }));
    }
}
