package dev.millrace.google.bigquery.load;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.Table;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.Encoding;
import dev.millrace.core.file.FileEncoder;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.state.Saved;
import dev.millrace.core.type.Schema;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.settings.Transfer;
import dev.millrace.google.bigquery.table.Layouts;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/// A load with everything settled. The target changes in the commit's last step alone.
public final class LoadPlan implements WritePlan {
    private final Site site;
    private final TableChange change;
    private final Route route;
    private final Encoding encoding;
    private final Schema schema;
    private final int inputs;
    private final TableName temporary;

    private LoadPlan(Site site, TableChange change, Route route, Encoding encoding, Schema schema, int inputs) {
        this.site = site;
        this.change = change;
        this.route = route;
        this.encoding = encoding;
        this.schema = schema;
        this.inputs = inputs;
        this.temporary = site.temporary(Site.newId());
    }

    public static LoadPlan of(
            Site site, TableChange change, Transfer transfer, ShardFormat format, Schema schema, int inputs) {
        Transfer.Sizes sizes = transfer.sizes();
        Route route = transfer.via() == null
                ? new DirectRoute(site, format.isSplittable() ? sizes.directBytes() : sizes.serialBytes(), sizes)
                : new BucketRoute(site, transfer.via(), format.extension(), sizes);
        return new LoadPlan(site, change, route, format.encoding(), schema, inputs);
    }

    /// BigQuery keeps no order, so small inputs share their shards.
    @Override
    public List<Task> tasks() {
        return List.of(new Task(0, 0, inputs));
    }

    /// Making the temporary table also has BigQuery check the columns and the layout.
    @Override
    public void prepare(JobContext context) {
        Tables tables = site.tables(context);
        site.jobs(context, context.cancellation()).requirePermission();
        route.prepare(context);
        if (change.destination().createDataset()) {
            createDatasets(change.destination(), tables);
        }
        site.create(temporary, tables, context.journal());
        tables.requirePermissions(
                temporary, "bigquery.tables.update", "bigquery.tables.updateData", "bigquery.tables.getData");
    }

    /// A backup's new dataset is open to the same readers as the target's, and no others.
    private void createDatasets(Destination destination, Tables tables) {
        if (tables.datasetOf(destination.table()).isEmpty()) {
            tables.createDatasetOf(destination.table(), new Dataset().setLocation(site.location()));
        }
        TableName backup = destination.backup();
        if (backup != null && tables.datasetOf(backup).isEmpty()) {
            var readers = tables.datasetOf(destination.table())
                    .map(Dataset::getAccess)
                    .orElse(null);
            tables.createDatasetOf(
                    backup, new Dataset().setLocation(site.location()).setAccess(readers));
        }
    }

    @Override
    public Encoder newEncoder(JobContext context) {
        return new FileEncoder(encoding, schema, context);
    }

    @Override
    public TaskWriter open(Task task, JobContext context) {
        return new ShardWriter(route, encoding, schema, context);
    }

    @Override
    public TaskWriter reopen(Task task, Saved checkpoint, JobContext context) {
        return new ShardWriter(route, encoding, schema, context).after(checkpoint.as(ShardWriter.Shards.class));
    }

    @Override
    public Class<? extends Staged> stagedType() {
        return ShardWriter.Shards.class;
    }

    @Override
    public void commit(List<Staged> staged, JobContext context) {
        List<ShardWriter.Shards> tasks =
                staged.stream().map(ShardWriter.Shards.class::cast).toList();
        List<String> ids = tasks.stream().flatMap(task -> task.ids().stream()).toList();
        try (var _ = context.meter().busy(Stage.LOAD)) {
            Optional<Long> skippedEarlier = change.finishEarlier(site, context);
            if (skippedEarlier.isPresent()) {
                context.meter().add(Meter.Count.ROWS_WRITTEN, -skippedEarlier.get());
                return;
            }
            Route.Gathered gathered = route.gather(ids, temporary, context);
            long skipped = gathered.skippedRows()
                    + tasks.stream()
                            .flatMap(task -> task.shards().stream())
                            .mapToLong(Route.Shard::skippedRows)
                            .sum();
            Table loaded = count(
                    gathered.table(),
                    tasks.stream().mapToLong(ShardWriter.Shards::rows).sum(),
                    skipped,
                    context);
            context.cancellation().throwIfCancelled();
            change.apply(gathered.table(), loaded, skipped, site, context);
            context.meter().add(Meter.Count.ROWS_WRITTEN, -skipped);
        }
        Cleanup.orWarn(context.log(), () -> route.remove(ids, context));
    }

    /// Returns the temporary table, if it has every row that was written and that BigQuery was not allowed to skip.
    private Table count(TableName name, long written, long skipped, JobContext context) {
        String refusal = "cannot " + site.loadAction() + ": ";
        Table table = site.tables(context)
                .find(name)
                .orElseThrow(() -> new JobException(refusal + "the temporary table is gone"));
        if (skipped > site.policy().maxBadRows()) {
            throw new JobException(refusal + "BigQuery skipped " + skipped + " rows, and "
                    + site.policy().maxBadRows() + " are allowed");
        }
        BigInteger found = requireNonNullElse(table.getNumRows(), BigInteger.ZERO);
        if (!found.equals(BigInteger.valueOf(written - skipped))) {
            boolean expiring = Layouts.partitionLife(table).isPresent();
            throw new JobException(refusal + (written - skipped) + " rows were sent, but BigQuery has " + found
                    + (expiring ? "; perhaps some belong to partitions that have expired" : ""));
        }
        return table;
    }

    @Override
    public void discard(Staged staged, JobContext context) {
        route.remove(((ShardWriter.Shards) staged).ids(), context);
    }

    @Override
    public void release(JobContext context) {
        site.tables(context).cleanUp(temporary);
    }
}
