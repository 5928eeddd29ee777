package dev.millrace.embulk.output;

import dev.millrace.core.error.JobException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Replaces numbered files, and warns of those with higher numbers, which a reader would take for part of this run.
record NumberedFileSink(StoreSpec store, NumberedFiles files, Encoding encoding) implements Sink {
    private static final int MAX_STALE_NAMED = 3;

    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        WritePlan plan = new FileSink(store, files, encoding, WriteMode.REPLACE).plan(schema, inputs, context);
        if (!inputs.isEmpty() && !files.hasOneName()) {
            warnOfStaleFiles(
                    files.groups(inputs).stream()
                            .mapToInt(group -> group.keys().size())
                            .sum(),
                    context);
        }
        return plan;
    }

    private void warnOfStaleFiles(int written, JobContext context) {
        Store opened = context.get(store);
        List<String> stale;
        try {
            stale = IntStream.rangeClosed(written, written + MAX_STALE_NAMED)
                    .mapToObj(files::key)
                    .takeWhile(key -> opened.stat(key).isPresent())
                    .map(opened::describe)
                    .toList();
        } catch (JobException e) {
            // A loader often has the right to write but not to look.
            context.log().log(Log.Level.DEBUG, "No check for files of an earlier run: " + e.getMessage());
            return;
        }
        if (!stale.isEmpty()) {
            String names = stale.stream().limit(MAX_STALE_NAMED).collect(Collectors.joining(", "));
            context.log().log(
                    Log.Level.WARN,
                    "An earlier run left files that this one does not replace: " + names
                            + (stale.size() > MAX_STALE_NAMED ? " and more" : ""));
        }
    }
}
