package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Deals a task's encoded batches to its files in turn.
final class FileTaskWriter implements WritePlan.TaskWriter {
    private record Mark(List<Saved> files, int turn) {}

    private final List<ObjectWriter> objects = new ArrayList<>();
    private final List<OpenFile> files = new ArrayList<>();
    private int turn;

    /// @param checkpoint null to start the files
    FileTaskWriter(FileWritePlan plan, Task task, @Nullable Saved checkpoint, JobContext context) {
        Store store = context.get(plan.store());
        var held = new HeldRows(context.resources());
        Mark mark = checkpoint == null ? null : checkpoint.as(Mark.class);
        this.turn = mark == null ? 0 : mark.turn;
        try {
            for (FileTarget target : plan.targets().get(task.index())) {
                if (mark == null) {
                    ObjectWriter object = store.create(target.key(), target.expectedBytes());
                    objects.add(object);
                    files.add(new OpenFile(
                            target.start(store, plan.encoding(), plan.schema(), context, held, object::write), object));
                } else {
                    files.add(OpenFile.reopen(
                            mark.files.get(files.size()),
                            saved -> store.reopen(target.key(), saved),
                            plan.encoding(),
                            plan.schema(),
                            context,
                            held));
                    objects.add(files.getLast().object());
                }
            }
        } catch (RuntimeException | Error e) {
            Cleanup.each(objects, mark == null ? ObjectWriter::abort : ObjectWriter::suspend);
            throw e;
        }
    }

    @Override
    public void write(ByteOutput encoded, int rows) {
        files.get(turn).assembler().add(encoded);
        turn = (turn + 1) % files.size();
    }

    @Override
    public CompletableFuture<Staged> finish() {
        return Futures.all(files.stream().map(OpenFile::finish).toList()).thenApply(FileWritePlan.StagedFiles::new);
    }

    @Override
    public Cost checkpointCost() {
        return files.stream().map(OpenFile::checkpointCost).reduce(Cost.LOW, Cost::and);
    }

    @Override
    public Supplier<Saved> checkpoint() {
        List<Supplier<Saved>> marks = files.stream().map(OpenFile::checkpoint).toList();
        int next = turn;
        return () -> Saved.of(new Mark(marks.stream().map(Supplier::get).toList(), next));
    }

    @Override
    public void suspend() {
        Cleanup.each(objects, ObjectWriter::suspend);
    }

    @Override
    public void abort() {
        Cleanup.each(objects, ObjectWriter::abort);
    }
}
