package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Counts the staged rows and then changes the target with one statement. Only this and [Append] touch the target.
final class Publication {
    private final Site site;
    private final Design design;
    private final Client client;
    private final Log log;
    private final TableName target;
    private final Journal journal;

    Publication(Site site, Design design, JobContext context) {
        this.log = context.log();
        this.journal = context.journal();
        this.site = site;
        this.design = design;
        this.client = context.get(site.endpoint());
        this.target = site.target();
    }

    void publish(List<Lane.Filled> staged, WriteMode mode) {
        if (Renaming.hasWorked(site, client, journal)) {
            return;
        }
        var append = new Append(site, design, client, log, journal);
        if (append.tidyIfDone()) {
            return;
        }
        long rows = staged.stream().mapToLong(Lane.Filled::rows).sum();
        // No insert names this table, so none that is late can change it after the count.
        TableName all = assemble("all", design.staging(), staged);
        long found = count(all);
        if (found != rows) {
            throw new JobException("ClickHouse holds " + found + " of the " + rows + " rows that were sent for "
                    + target + ", which is unchanged; a TTL may have removed some, or a proxy repeated an insert");
        }
        if (design.existing() != null && mode != WriteMode.REPLACE) {
            if (rows > 0) {
                requireSameDefinition();
                append.run(all);
            }
            return;
        }
        Supplier<Optional<Fault>> attempt = design.existing() == null
                ? () -> create(all)
                : () -> replace(rows == 0 ? List.of() : List.of(new Lane.Filled(all, rows)));
        for (int repeats = 0; ; repeats++) {
            Fault fault = attempt.get().orElse(null);
            if (fault == null) {
                break;
            }
            if (!site.pauseAfter(fault, repeats, client)) {
                throw new JobException("cannot publish " + target + ": " + fault.reason());
            }
        }
        // Unfinished appends were to a table that is no more.
        Cleanup.orWarn(log, () -> new Housekeeping(site, client).ledgersLeft().forEach(Ledger::discard));
    }

    /// Attaching twice would double rows, so each attempt starts with a new table.
    private TableName assemble(String role, String definition, List<Lane.Filled> sources) {
        return client.retrier().run("gather the staged rows of " + target, () -> {
            TableName table = site.newTable(role);
            site.create(table, definition, client);
            for (Lane.Filled source : sources) {
                client.executeOnce(site.attachingAll(source.table(), table, client));
            }
            return table;
        });
    }

    private long count(TableName table) {
        return client.number("count the rows of " + table, Site.counting(table));
    }

    private Optional<Fault> create(TableName successor) {
        return move(successor, "RENAME TABLE " + successor.sql() + " TO " + target.sql());
    }

    /// Each attempt has a successor of its own, so an exchange that arrives late cannot bring the old rows back.
    private Optional<Fault> replace(List<Lane.Filled> rows) {
        TableName successor = assemble("new", design.successor(), rows);
        requireSameDefinition();
        return move(
                successor,
                site.exchanges()
                        ? "EXCHANGE TABLES " + successor.sql() + " AND " + target.sql()
                        : "RENAME TABLE " + target.sql() + " TO "
                                + site.table(Site.OLD).sql() + ", " + successor.sql() + " TO " + target.sql());
    }

    /// Returns why the statement has not worked, if the successor still answers to its own name.
    private Optional<Fault> move(TableName successor, String sql) {
        String action = "publish " + target;

        List<List<String>> before = client.rows(action, Renaming.identity(successor, site));
        Request statement = site.statement(sql);
        new Renaming(statement.id(), successor, before).pledge(journal);
        Client committed = client.until(new Cancellation());
        return site.sendOnce(statement, committed).filter(doubt -> {
            try {
                return committed
                        .rows(action, Renaming.identity(successor, site).after(statement.id()))
                        .equals(before);
            } catch (JobException e) {
                throw new JobException("it is not known whether " + target + " has the new rows: " + doubt.reason(), e);
            }
        });
    }

    /// A view that was added meanwhile would miss the rows, and an exchange would undo an `ALTER`.
    private void requireSameDefinition() {
        if (!Definition.find(target, site.server(), client).equals(Optional.ofNullable(design.existing()))) {
            throw new JobException("the definition of " + target + " changed during the load; run it again");
        }
    }
}
