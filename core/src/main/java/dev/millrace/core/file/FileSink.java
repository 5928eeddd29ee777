package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.fetch.WholeObject;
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
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Writes rows as files, and publishes them once all are complete.
public record FileSink(StoreSpec store, FileLayout layout, Encoding encoding, WriteMode mode) implements Sink {
    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        var header = new ByteOutput();
        encoding.format().newFormatter(schema).header(header);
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
                    throw new UsageException("two output files would be named "
                            + context.get(store).describe(key));
                }
                files.add(target(key, expectedBytes, header.toByteArray(), context.get(store)));
            }
            tasks.add(new Task(tasks.size(), firstInput, endInput));
            targets.add(List.copyOf(files));
            firstInput = endInput;
        }
        return new FileWritePlan(store, encoding, schema, List.copyOf(tasks), List.copyOf(targets));
    }

    private FileWritePlan.Target target(String key, long expectedBytes, byte[] header, Store opened) {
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
        ObjectInfo kept = existing.size() > 0 && hasContentToKeep(existing, header, opened) ? existing : null;
        long total = expectedBytes < 0 ? expectedBytes : expectedBytes + existing.size();
        return new FileWritePlan.Target(key, total, new Precondition.Unchanged(existing.etag()), kept);
    }

    /// Refuses a file whose columns may differ, or whose last row would run into our first.
    private boolean hasContentToKeep(ObjectInfo existing, byte[] header, Store opened) {
        String refusal = "cannot append to " + opened.describe(existing.key());
        return WholeObject.read(opened, existing, encoding.codecs().reversed(), decoded -> {
            byte[] block = new byte[header.length + (1 << 16)];
            int length = decoded.readNBytes(block, 0, block.length);
            if (length == 0) {
                return false;
            }
            if (length < header.length || !Arrays.equals(block, 0, header.length, header, 0, header.length)) {
                throw new JobException(
                        refusal + ": it does not start with the header " + Messages.quote(header, 0, header.length));
            }
            byte last = 0;
            for (; length > 0; length = decoded.read(block)) {
                last = block[length - 1];
            }
            if (last != '\n') {
                throw new JobException(refusal + ": it does not end with a line break, so it may be cut short");
            }
            return true;
        });
    }
}
