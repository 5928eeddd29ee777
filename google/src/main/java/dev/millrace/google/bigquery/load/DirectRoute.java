package dev.millrace.google.bigquery.load;

import dev.millrace.core.remote.PartSender;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.google.bigquery.api.Jobs;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Transfer;
import java.util.List;
import java.util.stream.Gatherers;

/// Uploads each shard as a load job of its own.
///
/// Every job has its own temporary table, since a table takes only five jobs in ten seconds, and the bytes of a job
/// that was turned away are gone.
///
/// @param shardBytes the size at which a shard is ended
record DirectRoute(Site site, long shardBytes, Transfer.Sizes sizes) implements Route {
    @Override
    public void prepare(JobContext context) {}

    @Override
    public Upload open(String id, PartSender sender, JobContext context) {
        return new DirectUpload(this, id, sender, context);
    }

    @Override
    public Gathered gather(List<String> ids, TableName empty, JobContext context) {
        if (ids.size() == 1) {
            return new Gathered(site.temporary(ids.getFirst()), 0);
        }
        Jobs jobs = site.jobs(context, context.cancellation());
        ids.stream()
                .map(site::temporary)
                .gather(Gatherers.windowFixed(sizes.tablesPerCopy()))
                .forEach(tables -> jobs.run(site.copy(tables, empty, "WRITE_APPEND"), site.loadAction()));
        return new Gathered(empty, 0);
    }

    @Override
    public void remove(List<String> ids, JobContext context) {
        Tables tables = site.tables(context);
        Cleanup.each(ids, id -> tables.cleanUp(site.temporary(id)));
    }
}
