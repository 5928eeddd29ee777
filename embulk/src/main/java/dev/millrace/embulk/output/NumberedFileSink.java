package dev.millrace.embulk.output;

import dev.millrace.core.error.JobException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileSink;
import dev.millrace.core.file.StoreLeftovers;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import dev.millrace.core.store.StoreSpec;
import dev.millrace.core.type.Schema;
import dev.millrace.embulk.plugin.Probed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Replaces numbered files, and warns of those with higher numbers, which a reader would take for part of this run.
record NumberedFileSink(StoreSpec store, NumberedFiles files, Encoding encoding) implements ResumableSink, Probed {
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

    /// A listing tells a wrong key or bucket from a missing permission, which a look at one object does not.
    @Override
    public void probe(JobContext context) {
        if (!store.isRemote()) {
            requireWritableDirectory(Path.of(files.key(0)).toAbsolutePath());
            return;
        }
        try (Stream<ObjectInfo> listing = context.get(store).list(files.key(0), 0)) {
            var _ = listing.findFirst();
        } catch (JobException e) {
            if (!String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("permission")) {
                throw e;
            }
            context.log().log(
                    Log.Level.WARN, "The output could not be checked, but may be writable: " + e.getMessage());
        }
    }

    private static void requireWritableDirectory(Path file) {
        Path existing = file.getParent();
        while (existing != null && !Files.exists(existing)) {
            existing = existing.getParent();
        }
        if (existing != null && !(Files.isDirectory(existing) && Files.isWritable(existing))) {
            throw new JobException("cannot write " + file + ": " + existing + " is not a writable directory");
        }
    }

    @Override
    public boolean adds() {
        return false;
    }

    @Override
    public Leftovers leftovers() {
        return new StoreLeftovers(store, files.prefix());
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
