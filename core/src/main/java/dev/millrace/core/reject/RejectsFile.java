package dev.millrace.core.reject;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.local.LocalFiles;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.core.store.Location;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// Where a job's rejects end up. It takes the place of its own kind only, so a mistyped name cannot cost an input.
final class RejectsFile {
    private static final int COPY_BYTES = 256 << 10;

    private static final String STAGED = "staged rejects";

    /// The file as it waits for the commit. A run that is killed there leaves it to the next.
    private record Pending(StagedObject object, Precondition condition) {}

    private final JobContext context;
    private final Store store;
    private final String key;
    private final @Nullable ObjectInfo existing;
    private final boolean appends;

    private RejectsFile(Location location, boolean appends, JobContext context) {
        this.context = context;
        this.store = context.get(location.store());
        this.key = location.key();
        this.existing = store.stat(key).orElse(null);
        this.appends = appends;
    }

    /// Refuses a file that may not be written, or cannot be, before anything is read.
    static RejectsFile named(Location location, Rejects.IfExists ifExists, JobContext context) {
        location.store().requireWritable();
        var file = new RejectsFile(location, ifExists == Rejects.IfExists.APPEND, context);
        ObjectInfo old = file.existing;
        if (old != null && old.size() > 0 && !context.journal().has(STAGED)) {
            String refusal = "cannot keep the bad rows in " + file.name() + ": ";
            if (!file.holdsRejects(old)) {
                throw new UsageException(refusal + "it holds something other than rejects");
            }
            if (ifExists == Rejects.IfExists.REFUSE) {
                throw new JobException(refusal + "it holds those of an earlier job; remove it, or name another file");
            }
        }
        if (old == null && !location.store().isRemote()) {
            file.store.create(file.key, 0).abort();
        }
        return file;
    }

    /// A new file in the working directory or, if that cannot be written, in the one for temporary files.
    static RejectsFile unnamed(JobContext context) {
        Path here = Path.of("").toAbsolutePath();
        Path directory = Files.isWritable(here) ? here : Path.of(System.getProperty("java.io.tmpdir"));
        String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replaceAll("[-:]", "");
        String unique = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        Path path = directory.resolve("millrace-rejects-" + time + "-" + unique + ".ndjson");
        return new RejectsFile(new Location(LocalFiles.DEFAULT, path.toString()), false, context);
    }

    /// Stages the rows, runs `commit` and publishes them. Returns the file's name.
    String publish(RejectSpool rows, Runnable commit) {
        Journal journal = context.journal();
        Pending pending = journal.latest(STAGED, Pending.class).orElseGet(() -> stage(rows));
        try {
            journal.pledge(STAGED, pending);
            commit.run();
            return publish(pending, rows);
        } finally {
            if (!journal.isKept()) {
                Cleanup.orWarn(context.log(), () -> store.discard(pending.object));
            }
        }
    }

    static void discardNoted(@Nullable Location named, JobContext context) {
        context.get(LocalFiles.DEFAULT).discardNoted();
        if (named != null && named.store().isRemote()) {
            context.get(named.store()).discardNoted();
        }
    }

    private Pending stage(RejectSpool rows) {
        ObjectWriter writer = store.create(key, ObjectInfo.UNKNOWN_SIZE);
        try {
            return new Pending(
                    stage(rows, writer),
                    existing == null ? new Precondition.Absent() : new Precondition.Unchanged(existing.etag()));
        } catch (RuntimeException | Error e) {
            Cleanup.orWarn(context.log(), writer::abort);
            throw e;
        }
    }

    private StagedObject stage(RejectSpool rows, ObjectWriter writer) {
        try {
            if (appends && existing != null && existing.size() > 0) {
                try (ObjectReader reader = store.open(existing);
                        InputStream earlier = reader.range(0, existing.size())) {
                    copy(earlier, writer);
                }
            }
            copy(rows.read(), writer);
            return Futures.await(writer.finish());
        } catch (IOException e) {
            throw JobException.cannot("keep the bad rows in " + name(), e);
        }
    }

    /// The good rows are out by now, so the bad ones must not be lost with the name. Nor may the job fail, as it
    /// would be run again.
    private String publish(Pending pending, RejectSpool rows) {
        try {
            store.publish(pending.object, pending.condition);
            return store.describe(pending.object.key());
        } catch (JobException e) {
            RejectsFile other = unnamed(context);
            other.store.publish(other.stage(rows, other.store.create(other.key, 0)), new Precondition.Absent());
            context.log().log(Log.Level.WARN, other.name() + " takes the place of " + name() + ": " + e.getMessage());
            return other.name();
        }
    }

    private static void copy(InputStream from, ObjectWriter to) throws IOException {
        byte[] buffer = new byte[COPY_BYTES];
        for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
            to.write(buffer, 0, length);
        }
    }

    private boolean holdsRejects(ObjectInfo object) {
        try (ObjectReader reader = store.open(object);
                InputStream start = reader.range(0, Math.min(object.size(), RejectLines.SIGNATURE_BYTES))) {
            return RejectLines.isStart(new String(start.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw JobException.cannot("read " + name(), e);
        }
    }

    private String name() {
        return store.describe(key);
    }
}
