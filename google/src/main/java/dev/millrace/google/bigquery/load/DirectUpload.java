package dev.millrace.google.bigquery.load;

import com.google.api.services.bigquery.model.Job;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Phases;
import dev.millrace.core.runtime.Stage;
import dev.millrace.google.bigquery.api.Jobs;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.client.ResumableUpload;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Streams one shard to BigQuery in chunks, and follows the load job that its end starts.
///
/// The job can be repeated: a shard of one chunk stays in memory until it has succeeded, and a larger one has a
/// [ShardCopy].
final class DirectUpload implements Route.Upload {
    /// Chunks that are sent again are outside the budget, and so are small.
    private static final int REPEATED_CHUNK_BYTES = 16 * ResumableUpload.CHUNK_UNIT;

    private final DirectRoute route;
    private final String id;
    private final PartSender sender;
    private final JobContext context;
    private final Jobs jobs;
    private final String action;
    private final Job job;
    private final ResumableUpload<Job> upload;
    private final Chunker chunks;

    /// The request that the next chunk follows.
    private CompletableFuture<Boolean> previous;

    private @Nullable ShardCopy copy;
    private volatile ResumableUpload.@Nullable Lost lost;
    private long size;

    DirectUpload(DirectRoute route, String id, PartSender sender, JobContext context) {
        Site site = route.site();
        TableName table = site.temporary(id);
        this.route = route;
        this.id = id;
        this.sender = sender;
        this.context = context;
        this.jobs = site.jobs(context, sender.stop());
        this.action = site.loadAction();
        this.job = jobs.newJob(site.load(null, table));
        this.upload = jobs.upload(job, action);
        this.chunks = new Chunker(sender, route.sizes().chunkBytes(), this::dispatch);
        this.previous = sender.run(() -> {
            site.create(table, site.tables(context).until(sender.stop()), context.journal());
            return true;
        });
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        chunks.write(data, offset, length);
        size += length;
    }

    private void dispatch(Part chunk) {
        if (copy == null) {
            try (var _ = context.meter().waitingFor(Stage.LOAD)) {
                copy = new ShardCopy(context);
            }
        }
        send(chunk, copy, () -> upload.send(chunk));
    }

    /// Once the service has lost the upload, the remaining chunks only go to the copy.
    private void send(Part chunk, ShardCopy kept, Runnable request) {
        previous = sender.send(
                chunk,
                previous,
                _ -> uploading(() -> {
                    kept.append(chunk);
                    try {
                        if (lost == null) {
                            request.run();
                        }
                    } catch (ResumableUpload.Lost e) {
                        lost = e;
                    }
                    if (lost != null && !kept.isWhole()) {
                        throw lost.failure(action);
                    }
                }));
    }

    @Override
    public boolean isFull() {
        return size >= route.shardBytes();
    }

    @Override
    public CompletableFuture<Route.Shard> finish() {
        Part chunk = chunks.last();
        ShardCopy kept = copy;
        if (kept == null) {
            Consumer<Job> submit =
                    attempt -> uploading(() -> jobs.finish(jobs.upload(attempt, action), attempt, chunk, action));
            return sender.send(chunk, previous, _ -> loading(() -> jobs.run(job, action, submit)));
        }
        send(chunk, kept, () -> jobs.finish(upload, job, chunk, action));
        return sender.then(previous, _ -> loading(() -> follow(kept))).whenComplete((_, _) -> kept.close());
    }

    private Job follow(ShardCopy kept) {
        if (!kept.isWhole()) {
            return jobs.await(Jobs.id(job), action);
        }
        return jobs.run(job, action, attempt -> {
            if (lost != null || !attempt.equals(job)) {
                uploading(() -> sendAgain(kept, attempt));
            }
        });
    }

    private void sendAgain(ShardCopy kept, Job attempt) {
        ResumableUpload<Job> again = jobs.upload(attempt, action);
        var repeated = new Chunker(sender, REPEATED_CHUNK_BYTES, chunk -> {
            again.send(chunk);
            chunk.release();
        });
        kept.copyTo(repeated);
        jobs.finish(again, attempt, repeated.last(), action);
        repeated.last().release();
    }

    private boolean uploading(Runnable request) {
        try (var _ = context.meter().busy(Stage.UPLOAD);
                var _ = context.meter().phases().start(Phases.Phase.UPLOAD)) {
            request.run();
            return true;
        }
    }

    private Route.Shard loading(Supplier<Job> run) {
        try (var _ = context.meter().busy(Stage.LOAD)) {
            return new Route.Shard(id, Site.skippedRows(run.get(), context.log()));
        }
    }

    @Override
    public void abandon() {
        chunks.last().release();
        if (copy != null) {
            copy.close();
        }
        upload.abandon();
    }
}
