package dev.millrace.core.file;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/// Writes rows as files, and publishes them once all are complete.
public record FileSink(StoreSpec store, FileLayout layout, Encoding encoding, WriteMode mode) implements Sink {
    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        encoding.format().newFormatter(schema).close(); // Refuses options that do not suit the schema.
        Store opened = context.get(store);
        Predicate<String> isInput = inputTest(inputs, opened);
        List<Task> tasks = new ArrayList<>();
        List<List<FileWritePlan.Target>> targets = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        int firstInput = 0;
        for (FileLayout.Group group : layout.groups(inputs)) {
            int endInput = firstInput + group.inputCount();
            long expectedBytes = Math.floorDiv(
                    Input.totalBytes(inputs.subList(firstInput, endInput)),
                    group.keys().size());
            List<FileWritePlan.Target> files = new ArrayList<>();
            for (String key : group.keys()) {
                if (!keys.add(key)) {
                    throw new UsageException("two output files would be named " + opened.describe(key));
                }
                if (inputs.size() > 1 && isInput.test(key)) {
                    throw new JobException(
                            opened.describe(key) + " is both the output and one of the inputs, so its rows "
                                    + "would be repeated; write it somewhere that the source does not cover");
                }
                files.add(target(key, expectedBytes, schema, opened));
            }
            tasks.add(new Task(tasks.size(), firstInput, endInput));
            targets.add(List.copyOf(files));
            firstInput = endInput;
        }
        return new FileWritePlan(store, encoding, schema, List.copyOf(tasks), List.copyOf(targets));
    }

    /// A local file has many spellings, but one ETag. In an object store it is the other way round.
    private Predicate<String> inputTest(List<Input> inputs, Store opened) {
        Set<String> known = inputs.stream()
                .map(store.isRemote() ? Input::name : Input::etag)
                .collect(Collectors.toSet());
        return key -> store.isRemote()
                ? known.contains(opened.describe(key))
                : opened.stat(key)
                        .filter(file -> !file.isPipe() && known.contains(file.etag()))
                        .isPresent();
    }

    private FileWritePlan.Target target(String key, long expectedBytes, Schema schema, Store opened) {
        if (mode == WriteMode.REPLACE) {
            return new FileWritePlan.Target(key, expectedBytes, new Precondition.Any(), null);
        }
        ObjectInfo existing = opened.stat(key).filter(found -> !found.isPipe()).orElse(null);
        if (existing == null) {
            return new FileWritePlan.Target(key, expectedBytes, new Precondition.Absent(), null);
        }
        if (mode == WriteMode.CREATE) {
            throw new Precondition.Absent().violatedBy(opened.describe(key));
        }
        ObjectInfo kept = existing.size() > 0 && AppendCheck.hasContentToKeep(opened, existing, encoding, schema)
                ? existing
                : null;
        long total = expectedBytes < 0 ? expectedBytes : expectedBytes + existing.size();
        return new FileWritePlan.Target(key, total, new Precondition.Unchanged(existing.etag()), kept);
    }
}
