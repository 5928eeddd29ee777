package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.job.Leftovers;
import dev.millrace.core.runtime.JobContext;
import java.time.Duration;
import java.time.Instant;

/// The tables that loads into one target have left.
public record StagingTables(Endpoint endpoint, TableName target) implements Leftovers {
    @Override
    public String place(JobContext context) {
        return "ClickHouse's table " + target;
    }

    @Override
    public void discardNoted(JobContext context) {
        Site site = Site.of(endpoint, target, context);
        new Housekeeping(site, context.get(endpoint).forCleaningUp()).dropOwn();
    }

    @Override
    public int sweep(Instant before, JobContext context) {
        Client client = context.get(endpoint);
        Site site = Site.of(endpoint, target, context);
        var housekeeping = new Housekeeping(site, client);
        if (Definition.find(target, site.server(), client).isEmpty()) {
            housekeeping.requireNoDisplacedTarget();
        }
        return housekeeping.dropAbandoned(Duration.between(before, Instant.now()));
    }
}
