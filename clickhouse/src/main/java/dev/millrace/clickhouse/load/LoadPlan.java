package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.format.OutputFormat;
import dev.millrace.core.job.Staged;
import dev.millrace.core.job.Task;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.state.Saved;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.clickhouse.NativeOutput;
import java.util.List;

/// A load with its tables settled. Rows go to staging tables, which are counted before the target changes.
public record LoadPlan(Site site, Design design, WriteMode mode, Schema schema, List<Task> tasks) implements WritePlan {
    /// Ends the signs of life of one load.
    private record Pulse(Cancellation stop) implements JobContext.Shared {
        @Override
        public void close() {
            stop.cancel("the load has ended");
        }
    }

    private record PulseOf(Owner owner) implements JobContext.Key<Pulse> {
        @Override
        public Pulse open(JobContext context) {
            return new Pulse(new Cancellation());
        }
    }

    /// Refuses a load that is bound to fail, and changes nothing.
    public static LoadPlan checked(
            Site site, Design design, WriteMode mode, Schema schema, int inputs, JobContext context) {
        new NativeOutput(design.columns()).newFormatter(schema).close();
        if (design.existing() == null) {
            new Housekeeping(site, context.get(site.endpoint())).requireNoDisplacedTarget();
        }
        return new LoadPlan(site, design, mode, schema, List.of(new Task(0, 0, inputs)));
    }

    @Override
    public void prepare(JobContext context) {
        Client client = context.get(site.endpoint());
        Cleanup.orWarn(context.log(), () -> new Housekeeping(site, client).dropAbandoned(Housekeeping.LONGEST_SILENCE));
        Housekeeping.startPulse(
                site, client, context.get(new PulseOf(site.owner())).stop());
    }

    @Override
    public void release(JobContext context) {
        context.get(new PulseOf(site.owner())).close();
        new Housekeeping(site, context.get(site.endpoint()).forCleaningUp()).dropOwn();
    }

    @Override
    public Encoder newEncoder(JobContext context) {
        OutputFormat.Formatter blocks = new NativeOutput(design.columns()).newFormatter(schema);
        return (batch, out) -> {
            try (var _ = context.meter().busy(Stage.FORMAT)) {
                blocks.format(batch, out);
            }
        };
    }

    @Override
    public TaskWriter open(Task task, JobContext context) {
        return new InsertWriter(site, design, List.of(), context);
    }

    @Override
    public TaskWriter reopen(Task task, Saved checkpoint, JobContext context) {
        List<Lane.Filled> earlier = checkpoint.as(InsertWriter.Tables.class).tables();
        requireStaged(earlier, context);
        return new InsertWriter(site, design, earlier, context);
    }

    /// Another load takes this one for dead if it is not resumed soon.
    private void requireStaged(List<Lane.Filled> tables, JobContext context) {
        List<TableName> found = new Housekeeping(site, context.get(site.endpoint())).ownTables();
        if (found.isEmpty() || !tables.stream().map(Lane.Filled::table).allMatch(found::contains)) {
            throw context.journal().deadEnd("the staging tables of " + site.target() + " are gone");
        }
    }

    @Override
    public Class<? extends Staged> stagedType() {
        return InsertWriter.Tables.class;
    }

    @Override
    public void commit(List<Staged> staged, JobContext context) {
        List<Lane.Filled> tables = staged.stream()
                .flatMap(task -> ((InsertWriter.Tables) task).tables().stream())
                .toList();
        if (context.journal().isKept()) {
            requireStaged(tables, context);
        }
        new Publication(site, design, context).publish(tables, mode);
    }

    /// Leaves the tables to [#release], which finds them by their names.
    @Override
    public void discard(Staged staged, JobContext context) {}
}
