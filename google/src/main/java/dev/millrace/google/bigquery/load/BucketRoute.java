package dev.millrace.google.bigquery.load;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Phases;
import dev.millrace.google.bigquery.api.Jobs;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.storage.Bucket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Gatherers;

/// Uploads many small shards to a bucket at once, each from memory, and has one job load them all.
///
/// @param extension ends each object's name
record BucketRoute(Site site, Transfer.Via via, String extension, Transfer.Sizes sizes) implements Route {
    /// An object is written, read and deleted, since only that shows what a role with conditions allows.
    @Override
    public void prepare(JobContext context) {
        var bucket = new Bucket(via.bucket(), context);
        if (via.createBucket()) {
            bucket.createForStaging(requireNonNull(site.policy().project()), site.location());
        }
        String probe = via.prefix() + "millrace_" + Site.newId() + ".probe";
        LoadLeftovers.noteShard(via.bucket(), probe, context.journal());
        try {
            bucket.put(probe, new PartSender(context).newPart(), action(), context.cancellation());
            var _ = bucket.find(probe);
        } catch (JobException e) {
            Cleanup.orWarn(Log.NONE, () -> bucket.delete(List.of(probe)));
            throw e;
        }
        bucket.delete(List.of(probe));
    }

    @Override
    public Upload open(String id, PartSender sender, JobContext context) {
        LoadLeftovers.noteShard(via.bucket(), key(id), context.journal());
        Part part = sender.newPart();
        return new Upload() {
            @Override
            public void write(byte[] data, int offset, int length) {
                part.write(data, offset, length);
            }

            @Override
            public boolean isFull() {
                return part.size() >= sizes.chunkBytes();
            }

            @Override
            public CompletableFuture<Shard> finish() {
                return sender.send(part, CompletableFuture.completedFuture(true), _ -> {
                    try (var _ = context.meter().phases().start(Phases.Phase.UPLOAD)) {
                        new Bucket(via.bucket(), context).put(key(id), part, action(), sender.stop());
                    }
                    return new Shard(id, 0);
                });
            }

            @Override
            public void abandon() {
                part.release();
            }
        };
    }

    /// Jobs run one after another, as a table takes only a few at a time.
    @Override
    public Gathered gather(List<String> ids, TableName empty, JobContext context) {
        Jobs jobs = site.jobs(context, context.cancellation());
        long skipped = 0;
        for (List<String> uris : ids.stream()
                .map(id -> via.bucket().uri(key(id)))
                .gather(Gatherers.windowFixed(sizes.shardsPerLoad()))
                .toList()) {
            skipped += Site.skippedRows(jobs.run(site.load(uris, empty), site.loadAction()), context.log());
        }
        return new Gathered(empty, skipped);
    }

    @Override
    public void remove(List<String> ids, JobContext context) {
        new Bucket(via.bucket(), context).delete(ids.stream().map(this::key).toList());
    }

    private String key(String id) {
        return via.prefix() + "millrace_" + id + extension;
    }

    private String action() {
        return "stage rows in " + via.bucket().describe(via.prefix());
    }
}
