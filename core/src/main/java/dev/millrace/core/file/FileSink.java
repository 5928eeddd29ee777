package dev.millrace.core.file;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/// Writes rows as files, and publishes them once all are complete.
public record FileSink(StoreSpec store, FileLayout layout, Encoding encoding, WriteMode mode) implements ResumableSink {
    /// The files of each task.
    private record Division(List<Task> tasks, List<List<FileTarget>> targets) {}

    @Override
    public boolean adds() {
        return mode == WriteMode.APPEND;
    }

    @Override
    public Leftovers leftovers() {
        return new StoreLeftovers(store, layout.prefix());
    }

    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        encoding.format().newFormatter(schema).close(); // Refuses options that do not suit the schema.
        store.requireWritable();
        Division files = context.journal().recall("files", Division.class, () -> divide(schema, inputs, context));
        return new FileWritePlan(store, encoding.recalled(context.journal()), schema, files.tasks, files.targets);
    }

    private Division divide(Schema schema, List<Input> inputs, JobContext context) {
        Store opened = context.get(store);
        Predicate<String> isInput = FileTarget.inputTest(inputs, store, opened);
        List<Task> tasks = new ArrayList<>();
        List<List<FileTarget>> targets = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        int firstInput = 0;
        for (FileLayout.Group group : layout.groups(inputs)) {
            int endInput = firstInput + group.inputCount();
            long expectedBytes = Math.floorDiv(
                    Input.totalBytes(inputs.subList(firstInput, endInput)),
                    group.keys().size());
            List<FileTarget> files = new ArrayList<>();
            for (String key : group.keys()) {
                if (!keys.add(key)) {
                    throw new UsageException("two output files would be named " + opened.describe(key));
                }
                if (inputs.size() > 1 && isInput.test(key)) {
                    throw new JobException(
                            opened.describe(key) + " is both the output and one of the inputs, so its rows "
                                    + "would be repeated; write it somewhere that the source does not cover");
                }
                files.add(FileTarget.check(opened, key, expectedBytes, mode, encoding, schema));
            }
            tasks.add(new Task(tasks.size(), firstInput, endInput));
            targets.add(List.copyOf(files));
            firstInput = endInput;
        }
        return new Division(List.copyOf(tasks), List.copyOf(targets));
    }
}
