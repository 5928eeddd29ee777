package dev.millrace.google.bigquery.load;

import com.google.api.services.bigquery.model.Job;
import com.google.api.services.bigquery.model.JobConfiguration;
import com.google.api.services.bigquery.model.JobConfigurationLoad;
import com.google.api.services.bigquery.model.JobConfigurationTableCopy;
import com.google.api.services.bigquery.model.Table;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.google.bigquery.api.Jobs;
import dev.millrace.google.bigquery.api.Json;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.JobPolicy;
import dev.millrace.google.client.GoogleAccess;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Where a load's jobs run, and the temporary tables that they fill beside the target.
///
/// @param policy has its project
/// @param definition the columns and layout of each temporary table
/// @param loadJob lacks only its sources and its table
public record Site(
        GoogleAccess access,
        JobPolicy policy,
        String location,
        TableName target,
        Json<Table> definition,
        Json<JobConfigurationLoad> loadJob)
        implements Serializable {
    /// Comes first in the name, so that no wildcard over the target's siblings takes in a temporary table.
    static final String TEMPORARY_PREFIX = "millrace_temp_";

    /// Random, and fit for the names of tables and objects.
    static String newId() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    Tables tables(JobContext context) {
        return new Tables(context.get(access));
    }

    Jobs jobs(JobContext context, Cancellation stop) {
        return new Jobs(context.get(access), policy, location, stop, context);
    }

    TableName temporary(String id) {
        return target.sibling(TEMPORARY_PREFIX + id);
    }

    void create(TableName temporary, Tables tables, Journal journal) {
        LoadLeftovers.noteTable(temporary, journal);
        long expiry = Instant.now().plus(policy.temporaryLife()).toEpochMilli();
        tables.create(
                temporary, definition.get().setExpirationTime(expiry), "a temporary table like " + target.whole());
    }

    String loadAction() {
        return "load the rows for " + target;
    }

    /// @param uris null for an upload
    JobConfiguration load(@Nullable List<String> uris, TableName temporary) {
        return new JobConfiguration()
                .setLoad(loadJob.get()
                        .setSourceUris(uris)
                        .setDestinationTable(Tables.reference(temporary.partitionLike(target))));
    }

    JobConfiguration copy(List<TableName> sources, TableName destination, String writeDisposition) {
        return new JobConfiguration()
                .setCopy(new JobConfigurationTableCopy()
                        .setSourceTables(sources.stream().map(Tables::reference).toList())
                        .setDestinationTable(Tables.reference(destination))
                        .setDestinationEncryptionConfiguration(definition.get().getEncryptionConfiguration())
                        .setCreateDisposition("CREATE_IF_NEEDED")
                        .setWriteDisposition(writeDisposition));
    }

    /// Returns how many rows a finished load job has skipped, and warns of them.
    static long skippedRows(Job load, Log log) {
        long skipped = Optional.ofNullable(load.getStatistics())
                .map(statistics -> statistics.getLoad())
                .map(counts -> counts.getBadRecords())
                .orElse(0L);
        if (skipped > 0) {
            log.log(Log.Level.WARN, "BigQuery skipped " + skipped + " of the rows: " + Jobs.explain(load));
        }
        return skipped;
    }
}
