package dev.millrace.embulk;

import dev.millrace.core.engine.Receipt;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.embulk.config.Settings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The files that `-c` and `-o` leave for the next run. While this is open, no other run can use the same diff, as
/// both would load the same files.
public final class NextRun implements AutoCloseable {
    private final Invocation invocation;
    private final @Nullable Lock lock;

    /// The diff itself is replaced while it is held, so a file beside it takes the lock.
    private record Lock(Path file, FileChannel channel) {}

    private NextRun(Invocation invocation, @Nullable Lock lock) {
        this.invocation = invocation;
        this.lock = lock;
    }

    /// Comes before the config is loaded.
    public static NextRun claim(Invocation invocation) {
        Path diff = invocation.diff();
        Stream.of(diff, invocation.output()).filter(Objects::nonNull).forEach(ConfigFiles::requireWritable);
        if (diff == null || ConfigFiles.isDevice(diff)) {
            return new NextRun(invocation, null);
        }
        if (isSame(diff, invocation.config()) || isSame(diff, invocation.output())) {
            throw new UsageException("-c needs a file of its own, and " + diff + " is a config");
        }
        return new NextRun(invocation, lock(diff));
    }

    private static boolean isSame(Path file, @Nullable Path other) {
        return other != null
                && file.toAbsolutePath()
                        .normalize()
                        .equals(other.toAbsolutePath().normalize());
    }

    private static Lock lock(Path diff) {
        Path file = diff.resolveSibling(diff.getFileName() + ".lock");
        try {
            var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            // The holder before us removes the file before it lets go.
            if (tryLock(channel) && Files.exists(file)) {
                return new Lock(file, channel);
            }
            channel.close();
            throw new JobException("another run is using " + diff + "; both would load the same files");
        } catch (IOException e) {
            throw JobException.cannot("lock " + file, e);
        }
    }

    private static boolean tryLock(FileChannel channel) throws IOException {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        }
    }

    /// Records a job that has committed. A diff that has nothing to add is left as it is.
    public void record(EmbulkConfig config, Receipt receipt, JobContext context) {
        if (!invocation.recordsProgress()) {
            return;
        }
        try {
            write(config, config.progress().after(receipt.inputs(), context), context);
        } catch (JobException e) {
            throw new JobException("the rows are loaded, but a rerun would load them again: " + e.getMessage(), e);
        }
        context.log().log(
                Log.Level.INFO,
                receipt.inputs().isEmpty() ? "No new files" : "The next run will pass over what this one has loaded");
    }

    private void write(EmbulkConfig config, Settings in, JobContext context) {
        Settings next = new Settings().put("in", in).put("out", new Settings());
        Path diff = invocation.diff();
        if (diff != null && !(in.isEmpty() && Files.exists(diff))) {
            ConfigFiles.write(
                    diff, invocation.readDiff().map(old -> old.yamlWith(next)).orElseGet(next::yaml), context);
        }
        Path output = invocation.output();
        if (output != null) {
            ConfigFiles.writeConfig(output, config.tree().yamlWith(next), context);
        }
    }

    @Override
    public void close() {
        if (lock != null) {
            try (var _ = lock.channel) {
                Files.deleteIfExists(lock.file);
            } catch (IOException _) {
                // The lock ends with the process, and a file that stays behind stops no one.
            }
        }
    }
}
