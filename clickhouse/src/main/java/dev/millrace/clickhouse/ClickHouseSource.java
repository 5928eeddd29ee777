package dev.millrace.clickhouse;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.read.TableScan;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.Server;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.JobException;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import org.jspecify.annotations.Nullable;

/// The rows of a table or view of a ClickHouse server.
///
/// @param declared the columns to read, and the types to convert them to; null for all, as they are
public record ClickHouseSource(
        Endpoint endpoint, TableName table, @Nullable Schema declared) implements Source {
    @Override
    public ReadPlan plan(JobContext context) {
        Client client = context.get(endpoint);
        Server server = Server.of(endpoint, client);
        Definition definition = Definition.find(table, server, client)
                .orElseThrow(() -> new JobException("ClickHouse at " + endpoint + " has no table " + table));
        return TableScan.of(endpoint, table, server, definition, declared);
    }
}
