package dev.millrace.clickhouse;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.load.Design;
import dev.millrace.clickhouse.load.LoadPlan;
import dev.millrace.clickhouse.load.Renaming;
import dev.millrace.clickhouse.load.Site;
import dev.millrace.clickhouse.load.StagingTables;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.Server;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.job.ResumableSink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Journal;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;

/// A table of a ClickHouse server. One that exists keeps its definition in every mode; a missing one is made.
///
/// @param orderBy the columns by which a new table is sorted
public record ClickHouseSink(Endpoint endpoint, TableName table, WriteMode mode, List<String> orderBy)
        implements ResumableSink {
    private record Found(boolean exists) {}

    public ClickHouseSink {
        orderBy = List.copyOf(orderBy);
    }

    @Override
    public boolean adds() {
        return mode == WriteMode.APPEND;
    }

    @Override
    public Leftovers leftovers() {
        return new StagingTables(endpoint, table);
    }

    @Override
    public Optional<List<Field>> ownColumns(JobContext context) {
        Server server = Site.of(endpoint, table, context).server();
        return Definition.find(table, server, context.get(endpoint))
                .map(found -> found.columns().stream()
                        .flatMap(column -> server.type(column.type()).stream()
                                .map(type -> new Field(column.name(), type.values(), type.nullable())))
                        .toList());
    }

    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        Client client = context.get(endpoint);
        Site site = Site.of(endpoint, table, context);
        Journal journal = context.journal();
        Optional<Definition> found = Definition.find(table, site.server(), client);
        boolean existed = journal.recall("table", Found.class, () -> new Found(found.isPresent())).exists;
        // A table that has appeared since may be this job's own.
        Optional<Definition> existing = found.filter(_ -> existed || !Renaming.hasBegun(journal));
        if (existing.isPresent() && mode == WriteMode.CREATE) {
            throw new ExistsException("the table " + table + " exists", "use --mode append or --mode replace");
        }
        Design design = existing.map(old -> Design.ofExisting(schema, table, old, site.server()))
                .orElseGet(() -> Design.ofNew(schema, orderBy, site.server()));
        journal.requireSame(
                "table's definition",
                () -> design.staging()
                        + design.columns().stream()
                                .map(column -> column.type().name())
                                .toList());
        return LoadPlan.checked(site, design, mode, schema, inputs.size(), context);
    }
}
