package dev.millrace.clickhouse;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.load.Design;
import dev.millrace.clickhouse.load.LoadPlan;
import dev.millrace.clickhouse.load.Site;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.Optional;

/// A table of a ClickHouse server. One that exists keeps its definition in every mode; a missing one is made.
///
/// @param orderBy the columns by which a new table is sorted
public record ClickHouseSink(Endpoint endpoint, TableName table, WriteMode mode, List<String> orderBy) implements Sink {
    public ClickHouseSink {
        orderBy = List.copyOf(orderBy);
    }

    @Override
    public WritePlan plan(Schema schema, List<Input> inputs, JobContext context) {
        Client client = context.get(endpoint);
        Site site = Site.of(endpoint, table, client);
        Optional<Definition> existing = Definition.find(table, site.server(), client);
        if (existing.isPresent() && mode == WriteMode.CREATE) {
            throw new ExistsException("the table " + table + " exists", "use --mode append or --mode replace");
        }
        Design design = existing.map(found -> Design.ofExisting(schema, table, found, site.server()))
                .orElseGet(() -> Design.ofNew(schema, orderBy, site.server()));
        return LoadPlan.checked(site, design, mode, schema, inputs.size(), context);
    }
}
