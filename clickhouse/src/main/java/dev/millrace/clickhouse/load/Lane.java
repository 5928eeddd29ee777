package dev.millrace.clickhouse.load;

import static java.util.stream.Collectors.joining;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Part;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Sends inserts one after another into a staging table that nothing else writes, so that its count tells whether an
/// insert without an answer has arrived.
///
/// After such an insert the lane moves on to a new table. Should the insert still arrive late, it can then only make
/// the load's total too high, which the commit refuses; it cannot make up for another that was lost.
final class Lane {
    /// A staging table, and the rows that it is known to hold.
    record Filled(TableName table, long rows) implements Serializable {}

    private final Site site;
    private final Design design;
    private final Client client;
    private final List<Filled> tables = new ArrayList<>();
    private boolean open;
    private @Nullable Request unanswered;

    Lane(Site site, Design design, Client client) {
        this.site = site;
        this.design = design;
        this.client = client;
    }

    /// Makes the table for the next insert, unless there is one.
    void open() {
        if (!open) {
            TableName table = site.newTable("lane");
            site.create(table, design.staging(), client);
            tables.add(new Filled(table, 0));
            open = true;
        }
    }

    /// @param blocks in the Native format
    void insert(Part blocks, long rows) {
        client.retrier().run("insert rows for " + site.target(), () -> {
            if (unanswered == null || !hasArrived(unanswered, rows)) {
                open();
                unanswered = site.statement(statement()).carrying(blocks);
                client.executeOnce(unanswered);
            }
            return true;
        });
        unanswered = null;
        Filled before = tables.removeLast();
        tables.add(new Filled(before.table, before.rows + rows));
    }

    private String statement() {
        return design.columns().stream()
                .map(column -> Request.identifier(column.name()))
                .collect(joining(", ", "INSERT INTO " + tables.getLast().table.sql() + " (", ") FORMAT Native"));
    }

    private boolean hasArrived(Request insert, long rows) {
        Filled known = tables.getLast();
        open = false;
        long added = client.number(
                        "count the staged rows of " + site.target(),
                        Site.counting(known.table).after(insert.id()))
                - known.rows;
        if (added != 0 && added != rows) {
            throw new JobException("an insert was cut off after " + added + " of its " + rows + " rows; "
                    + site.target() + " is unchanged, so run the load again");
        }
        return added == rows;
    }

    /// Leaves the tables so far as they are for good, and returns those that hold rows.
    List<Filled> seal() {
        open = false;
        List<Filled> filled = tables.stream().filter(table -> table.rows > 0).toList();
        tables.clear();
        return filled;
    }
}
