package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Refusal;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.file.WriteMode;
import dev.millrace.core.runtime.Cancellation;
import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Optional;

/// Counts the staged rows and then changes the target with one statement. No other code touches the target.
final class Publication {
    private final Site site;
    private final Design design;
    private final Client client;
    private final TableName target;

    Publication(Site site, Design design, Client client) {
        this.site = site;
        this.design = design;
        this.client = client;
        this.target = site.target();
    }

    void publish(List<Lane.Filled> staged, WriteMode mode) {
        long rows = staged.stream().mapToLong(Lane.Filled::rows).sum();
        // No insert names this table, so none that is late can change it after the count.
        TableName all = assemble("all", design.staging(), staged);
        long found = count(all);
        if (found != rows) {
            throw new JobException("ClickHouse holds " + found + " of the " + rows + " rows that were sent for "
                    + target + ", which is unchanged; a TTL may have removed some, or a proxy repeated an insert");
        }
        if (design.existing() == null) {
            create(all);
        } else if (mode == WriteMode.REPLACE) {
            replace(assemble("new", design.successor(), rows == 0 ? List.of() : List.of(new Lane.Filled(all, rows))));
        } else if (rows > 0) {
            append(all, rows);
        }
    }

    /// Attaching twice would double rows, so each attempt starts with a new table.
    private TableName assemble(String role, String definition, List<Lane.Filled> sources) {
        return client.retrier().run("gather the staged rows of " + target, () -> {
            TableName table = site.newTable(role);
            site.create(table, definition, client);
            for (Lane.Filled source : sources) {
                client.executeOnce(site.attaching(source.table(), table, client));
            }
            return table;
        });
    }

    private long count(TableName table) {
        return client.number("count the rows of " + table, Site.counting(table));
    }

    private void create(TableName successor) {
        move(successor, "RENAME TABLE " + successor.sql() + " TO " + target.sql());
    }

    private void replace(TableName successor) {
        requireSameDefinition();
        move(
                successor,
                site.exchanges()
                        ? "EXCHANGE TABLES " + successor.sql() + " AND " + target.sql()
                        : "RENAME TABLE " + target.sql() + " TO "
                                + site.table(Site.OLD).sql() + ", " + successor.sql() + " TO " + target.sql());
    }

    /// The statement has worked once the successor no longer answers to its own name.
    private void move(TableName successor, String sql) {
        String action = "publish " + target;
        String from = "FROM system.tables WHERE " + successor.filter("name");
        String identity = site.exchanges() ? "uuid" : "name";
        List<List<String>> before = client.rows(action, Client.select(from, identity));
        Request statement = site.statement(sql);
        Client committed = client.until(new Cancellation());
        Optional<String> doubt = sendOnce(statement, committed);
        if (doubt.isPresent()) {
            List<List<String>> after;
            try {
                after = committed.rows(action, Client.select(from, identity).after(statement));
            } catch (JobException e) {
                throw new JobException("it is not known whether " + target + " has the new rows: " + doubt.get(), e);
            }
            if (after.equals(before)) {
                throw new JobException("cannot " + action + ": " + doubt.get());
            }
        }
    }

    /// Others may write to the target too, so its count is only a hint for the user, and never taken for proof.
    private void append(TableName all, long rows) {
        requireSameDefinition();
        long before = count(target);
        Request statement = site.attaching(all, target, client);
        Client committed = client.until(new Cancellation());
        Optional<String> doubt = sendOnce(statement, committed);
        if (doubt.isPresent()) {
            String now;
            try {
                now = " and has "
                        + committed.number("count", Site.counting(target).after(statement)) + " now";
            } catch (JobException _) {
                now = "";
            }
            throw new JobException("ClickHouse has not confirmed adding " + rows + " rows to " + target + ": "
                    + doubt.get() + "; the table had " + before + " rows" + now
                    + ", so check it before you run the load again");
        }
    }

    /// Returns why the statement is not known to have worked, if it is not. It is repeated only if it was never sent.
    private Optional<String> sendOnce(Request statement, Client committed) {
        return committed.retrier().run("publish " + target, () -> {
            try {
                committed.executeOnce(statement);
                return Optional.empty();
            } catch (ConnectException e) {
                throw e;
            } catch (IOException | Refusal e) {
                if (e instanceof Refusal refusal && refusal.isAboutExistingTable()) {
                    throw new ExistsException(target + " was made by another process meanwhile", "run the load again");
                }
                return Optional.of(committed.judge(e).orElseThrow().reason());
            }
        });
    }

    /// A view that was added meanwhile would miss the rows, and an exchange would undo an `ALTER`.
    private void requireSameDefinition() {
        if (!Definition.find(target, client).equals(Optional.ofNullable(design.existing()))) {
            throw new JobException("the definition of " + target + " changed during the load; run it again");
        }
    }
}
