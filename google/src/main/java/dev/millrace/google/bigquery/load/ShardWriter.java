package dev.millrace.google.bigquery.load;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileAssembler;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Phases;
import dev.millrace.core.state.Saved;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Cuts a task's encoded batches into shards, each a whole file, and sends them off while the rows still come.
final class ShardWriter implements WritePlan.TaskWriter {
    /// The shards of one task, and how many rows went into them.
    record Shards(List<Route.Shard> shards, long rows) implements Staged {
        List<String> ids() {
            return shards.stream().map(Route.Shard::id).toList();
        }
    }

    private record OpenShard(Route.Upload upload, FileAssembler file) {}

    private final Route route;
    private final Encoding encoding;
    private final Schema schema;
    private final JobContext context;
    private final PartSender sender;
    private final Phases.Activity converting;

    /// Tells these shards from those of any other attempt at the task.
    private final String attempt = Site.newId();

    private final List<String> ids = new ArrayList<>();
    private final List<CompletableFuture<Route.Shard>> sent = new ArrayList<>();
    private @Nullable OpenShard open;
    private long rows;

    ShardWriter(Route route, Encoding encoding, Schema schema, JobContext context) {
        this.route = route;
        this.encoding = encoding;
        this.schema = schema;
        this.context = context;
        this.sender = new PartSender(context);
        this.converting = context.meter().phases().start(Phases.Phase.CONVERT);
    }

    /// Goes on after the shards of an earlier run.
    ShardWriter after(Shards earlier) {
        ids.addAll(earlier.ids());
        earlier.shards.forEach(shard -> sent.add(CompletableFuture.completedFuture(shard)));
        rows = earlier.rows;
        return this;
    }

    @Override
    public void write(ByteOutput encoded, int batchRows) {
        sender.stop().throwIfCancelled();
        if (open == null) {
            ids.add(attempt + "_" + ids.size());
            Route.Upload upload = route.open(ids.getLast(), sender, context);
            open = new OpenShard(upload, new FileAssembler(encoding, schema, context, upload));
        }
        open.file.add(encoded);
        rows += batchRows;
        if (open.upload.isFull()) {
            endShard();
        }
    }

    private void endShard() {
        if (open != null) {
            open.file.finish();
            sent.add(open.upload.finish());
            open = null;
            context.meter().add(Meter.Count.SHARDS, 1);
        }
    }

    @Override
    public CompletableFuture<Staged> finish() {
        converting.close();
        return sendAll().thenApply(Staged.class::cast);
    }

    private CompletableFuture<Shards> sendAll() {
        endShard();
        long sentRows = rows;
        return Futures.all(List.copyOf(sent)).thenApply(shards -> new Shards(shards, sentRows));
    }

    @Override
    public Cost checkpointCost() {
        return open == null ? Cost.LOW : Cost.HIGH;
    }

    @Override
    public Supplier<Saved> checkpoint() {
        CompletableFuture<Shards> shards = sendAll();
        return () -> Saved.of(Futures.await(shards));
    }

    @Override
    public void suspend() {
        sender.halt();
        if (open != null) {
            open.upload.abandon();
            open = null;
        }
    }

    @Override
    public void abort() {
        suspend();
        route.remove(ids, context);
    }
}
