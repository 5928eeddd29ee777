package dev.millrace.google.bigquery.load;

import com.google.api.client.util.Data;
import com.google.api.services.bigquery.model.Table;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.google.bigquery.api.Jobs;
import dev.millrace.google.bigquery.api.Tables;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Destination;
import dev.millrace.google.bigquery.table.Layouts;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What the commit does to the target. Its rows change in one copy job, which takes effect whole or not at all.
///
/// @param newColumns whether a table that keeps its rows must first get the columns of the temporary one
/// @param newLayout whether the table must first be deleted, as nothing else changes its partitioning or clustering
/// @param description to give the table
public record TableChange(
        Destination destination,
        boolean newColumns,
        boolean newLayout,
        @Nullable String description) implements Serializable {
    private static final String JOB = "publishing job";

    /// @param skippedRows by the jobs that loaded its source
    private record Publishing(String id, long skippedRows) {}

    /// Whether an earlier run may have changed the target.
    public static boolean hasBegun(Journal journal) {
        return journal.has(JOB);
    }

    /// If the copy job of an earlier run has succeeded or still does, does the rest and returns the rows that were
    /// skipped.
    Optional<Long> finishEarlier(Site site, JobContext context) {
        Jobs jobs = site.jobs(context, context.cancellation()).forPublishing();
        Optional<Publishing> done = context.journal()
                .latest(JOB, Publishing.class)
                .filter(job -> jobs.hasSucceeded(job.id, "write " + destination.table()));
        if (done.isPresent() && description != null) {
            describe(destination.table().whole(), site.tables(context), context.log());
        }
        return done.map(Publishing::skippedRows);
    }

    /// A cancellation does not stop this.
    ///
    /// @param loaded describes `temporary`
    void apply(TableName temporary, Table loaded, long skippedRows, Site site, JobContext context) {
        Tables tables = site.tables(context).until(new Cancellation());
        Jobs jobs = site.jobs(context, context.cancellation()).forPublishing();
        TableName target = destination.table();
        if (destination.mode() == Destination.Mode.CREATE && !hasBegun(context.journal())) {
            requireAbsent(tables);
        }
        // Google does not say whether a copy takes the expiry along.
        tables.patch(temporary, new Table().setExpirationTime(Data.NULL_LONG));
        if (destination.backup() != null) {
            backUp(destination.backup(), site, tables, jobs);
        }
        if (newColumns) {
            tables.patch(
                    target.whole(),
                    new Table().setSchema(site.definition().get().getSchema()));
        }
        if (newLayout) {
            tables.delete(target);
        }
        if (target.isPartition()) {
            createUnlessPresent(target.whole(), site.definition().get(), tables);
        }
        if (target.isPartition() && BigInteger.ZERO.equals(loaded.getNumRows())) {
            if (destination.replacesRows()) {
                tables.delete(target); // There is no partition to copy.
            }
        } else {
            Journal journal = context.journal();
            jobs.runOnce(
                    site.copy(List.of(temporary.partitionLike(target)), target, writeDisposition()),
                    "write " + target + (newLayout ? ", which has been deleted to change its layout" : ""),
                    journal.latest(JOB, Publishing.class).map(Publishing::id).orElse(null),
                    id -> journal.pledge(JOB, new Publishing(id, skippedRows)));
        }
        if (description != null) {
            describe(target.whole(), tables, context.log());
        }
    }

    /// The copy job refuses a table that has rows, but would fill an empty one that another job has made.
    private void requireAbsent(Tables tables) {
        TableName target = destination.table();
        if (!target.isPartition() && tables.find(target).isPresent()) {
            throw new ExistsException(target + " was made by another process meanwhile", "run the load again");
        }
    }

    private String writeDisposition() {
        return switch (destination.mode()) {
            case CREATE -> "WRITE_EMPTY";
            case APPEND -> "WRITE_APPEND";
            case REPLACE, RECREATE -> "WRITE_TRUNCATE";
        };
    }

    private void backUp(TableName backup, Site site, Tables tables, Jobs jobs) {
        TableName target = destination.table();
        tables.find(target.whole()).ifPresent(present -> {
            if (backup.isPartition()) {
                createUnlessPresent(backup.whole(), Layouts.copyOf(present).setSchema(present.getSchema()), tables);
            }
            jobs.run(site.copy(List.of(target), backup, "WRITE_TRUNCATE"), "back up " + target + " as " + backup);
        });
    }

    /// A copy job cannot be trusted to make a table from one partition.
    private static void createUnlessPresent(TableName name, Table definition, Tables tables) {
        if (tables.find(name).isEmpty()) {
            tables.create(name, definition, name.toString());
        }
    }

    private void describe(TableName target, Tables tables, Log log) {
        try {
            tables.patch(target, new Table().setDescription(description));
        } catch (JobException e) {
            log.log(Log.Level.WARN, "The rows are loaded, but the table has no description: " + e.getMessage());
        }
    }
}
