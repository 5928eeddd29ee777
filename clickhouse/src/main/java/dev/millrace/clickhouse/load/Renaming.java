package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.state.Journal;
import java.util.List;

/// A statement that gives a table the target's name, as the journal has it before the server does.
///
/// @param id the statement's
/// @param before the [#identity] of `source` beforehand
public record Renaming(String id, TableName source, List<List<String>> before) {
    private static final String NAME = "renaming";

    /// Whether an earlier run may have given the target's name to a table of its own.
    public static boolean hasBegun(Journal journal) {
        return journal.has(NAME);
    }

    /// Waits for the statement of an earlier run to end, if there is one.
    static boolean hasWorked(Site site, Client client, Journal journal) {
        return journal.latest(NAME, Renaming.class)
                .filter(earlier -> !client.rows(
                                "publish " + site.target(),
                                identity(earlier.source, site).after(earlier.id))
                        .equals(earlier.before))
                .isPresent();
    }

    static Request identity(TableName source, Site site) {
        return Client.select("FROM system.tables WHERE " + source.filter("name"), site.exchanges() ? "uuid" : "name");
    }

    void pledge(Journal journal) {
        journal.pledge(NAME, this);
    }
}
