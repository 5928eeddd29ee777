package dev.millrace.google.bigquery.load;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Phases;
import dev.millrace.core.runtime.Stage;
import dev.millrace.google.bigquery.api.Jobs;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.client.ResumableUpload;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/// Streams one shard to BigQuery in chunks, and follows the load job that its end starts.
///
/// A full chunk leaves only when more bytes come, so the last is never empty. A shard of one chunk stays in memory
/// until its job has succeeded, so that the job can be repeated.
final class DirectUpload implements Route.Upload {
    private final DirectRoute route;
    private final String id;
    private final PartSender sender;
    private final JobContext context;
    private final Jobs jobs;
    private final JobConfiguration load;
    private final String action;
    private final Job job;
    private final ResumableUpload<Job> upload;

    /// The request that the next chunk follows.
    private CompletableFuture<Boolean> previous;

    private Part filling;
    private long size;

    DirectUpload(DirectRoute route, String id, PartSender sender, JobContext context) {
        Site site = route.site();
        TableName table = site.temporary(id);
        this.route = route;
        this.id = id;
        this.sender = sender;
        this.context = context;
        this.jobs = site.jobs(context, sender.stop());
        this.load = site.load(null, table);
        this.action = site.loadAction();
        this.job = jobs.newJob(load);
        this.upload = jobs.upload(job, action);
        this.filling = sender.newPart();
        this.previous = sender.run(() -> {
            site.create(table, site.tables(context).until(sender.stop()));
            return true;
        });
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (filling.size() == route.sizes().chunkBytes()) {
                dispatch();
            }
            int count = (int) Math.min(length - done, route.sizes().chunkBytes() - filling.size());
            filling.write(data, offset + done, count);
            done += count;
        }
        size += length;
    }

    private void dispatch() {
        Part chunk = filling;
        previous = sender.send(chunk, previous, _ -> uploading(() -> upload.send(chunk)));
        filling = sender.newPart();
    }

    @Override
    public boolean isFull() {
        return size >= route.shardBytes();
    }

    @Override
    public CompletableFuture<Route.Shard> finish() {
        Part chunk = filling;
        if (chunk.size() == size) {
            return sender.send(
                    chunk,
                    previous,
                    _ -> loading(() -> jobs.run(
                            load,
                            action,
                            attempt -> uploading(
                                    () -> jobs.finish(jobs.upload(attempt, action), attempt, chunk, action)))));
        }
        CompletableFuture<Boolean> sent =
                sender.send(chunk, previous, _ -> uploading(() -> jobs.finish(upload, job, chunk, action)));
        return sender.then(sent, _ -> loading(() -> jobs.await(Jobs.id(job), action)));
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
        filling.release();
        upload.abandon();
    }
}
