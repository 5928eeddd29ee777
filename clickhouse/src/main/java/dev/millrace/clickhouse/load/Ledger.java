package dev.millrace.clickhouse.load;

import static java.util.stream.Collectors.joining;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// What an append keeps on the server until its outcome is known: its staged rows, and how the target's partitions
/// stood before it. A server attaches one partition at a time, so it may stop with only some of them attached.
///
/// @param site that of the load that the ledger belongs to
/// @param number ends the names of its tables; empty until it has been [moved][#movedTo]
record Ledger(Site site, String number, Client client) {
    static final String NOTES = "ledger";
    static final String ROWS = "staged";

    /// How far the append has come, by the IDs of its partitions.
    ///
    /// @param unclear those that something else has changed too, such as another writer or a merge that folds rows
    record Progress(List<String> attached, List<String> missing, List<String> unclear) {
        boolean isUntouched() {
            return attached.isEmpty() && unclear.isEmpty();
        }

        boolean isComplete() {
            return missing.isEmpty() && unclear.isEmpty();
        }
    }

    /// @param block the highest number of its parts, which any part that is added passes
    private record Partition(long rows, long block) {
        static final Partition NONE = new Partition(0, Long.MIN_VALUE);
    }

    TableName notes() {
        return site.table(NOTES + number);
    }

    TableName rows() {
        return site.table(ROWS + number);
    }

    /// Starts the ledger for a table of staged rows. The notes get their name only once they are whole.
    void begin(TableName staged) {
        TableName draft = client.retrier().run("note the partitions of " + site.target(), () -> {
            TableName table = site.newTable("draft");
            client.executeOnce(site.statement("CREATE TABLE " + table.sql() + " ENGINE = MergeTree ORDER BY tuple() AS "
                    + partitionsOf(site.target())));
            return table;
        });
        take(staged, draft);
    }

    /// Gives the tables new names among those of a load, this one or another, and waits for a statement that is
    /// running.
    /// One that is yet to arrive then finds no table, so the [#progress] is final.
    Ledger movedTo(Site owner, Client through) {
        var moved = new Ledger(owner, Site.newNumber(), through);
        moved.take(rows(), notes());
        through.rows("wait for an earlier append", Site.counting(moved.notes()).after(id()));
        return moved;
    }

    private void take(TableName staged, TableName draft) {
        client.retrier().run("keep a ledger for " + site.target(), () -> {
            if (client.number(
                            "look up " + notes(),
                            Client.select("FROM system.tables WHERE " + notes().filter("name"), "count()"))
                    == 0) {
                client.executeOnce(site.statement("RENAME TABLE " + staged.sql() + " TO " + rows().sql() + ", "
                        + draft.sql() + " TO " + notes().sql()));
            }
            return true;
        });
    }

    /// That of the statement which attaches the rows, by which others can wait for it.
    String id() {
        return notes().table();
    }

    /// Waits for the statement, if it is still running.
    ///
    /// @param columns those by which a row is known
    Progress progress(List<String> columns) {
        Map<String, Partition> before = read("SELECT * FROM " + notes().sql());
        Map<String, Partition> now = read(partitionsOf(site.target()));
        var progress = new Progress(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        read(partitionsOf(rows())).forEach((id, staged) -> {
            Partition was = before.getOrDefault(id, Partition.NONE);
            Partition is = now.getOrDefault(id, Partition.NONE);
            if (is.block <= was.block) {
                progress.missing.add(id);
            } else {
                (is.rows - was.rows == staged.rows ? progress.attached : progress.unclear).add(id);
            }
        });
        if (!progress.attached.isEmpty()) {
            List<String> doubtful = withoutOwnRow(progress.attached, columns);
            progress.attached.removeAll(doubtful);
            progress.unclear.addAll(doubtful);
        }
        return progress;
    }

    /// Another writer may have added just as many rows to a partition, so one of its staged rows must be there too.
    private List<String> withoutOwnRow(List<String> partitionIds, List<String> columns) {
        String partition = "splitByChar('_', _part)[1]";
        String ids = partitionIds.stream().map(DataType::literal).collect(joining(", "));
        String witnesses = "SELECT min(" + hash(columns) + ") FROM " + rows().sql() + " GROUP BY " + partition;
        Request query = site.server()
                .select(
                        "FROM " + site.target().sql() + " WHERE " + partition + " IN (" + ids + ") AND " + hash(columns)
                                + " IN (" + witnesses + ") GROUP BY " + partition,
                        partition);
        List<List<String>> found = client.rows("look for the appended rows in " + site.target(), query);
        return partitionIds.stream().filter(id -> !found.contains(List.of(id))).toList();
    }

    private static String hash(List<String> columns) {
        return columns.stream()
                .map(Request::identifier)
                .map(column -> "toUInt8(isNull(" + column + ")), ifNull(toString(" + column + "), '')")
                .collect(joining(", ", "cityHash64(", ")"));
    }

    private static String partitionsOf(TableName table) {
        return "SELECT partition_id AS id, sum(rows) AS total, max(max_block_number) AS block "
                + Site.partitions(table);
    }

    private Map<String, Partition> read(String partitions) {
        Request query = site.server()
                .select("FROM (" + partitions + ")", "id", "total", "block")
                .after(id());
        Map<String, Partition> found = new TreeMap<>();
        for (List<String> row : client.rows("list the partitions of " + site.target(), query)) {
            found.put(row.get(0), new Partition(Long.parseLong(row.get(1)), Long.parseLong(row.get(2))));
        }
        return found;
    }

    /// Whether its rows have the same values in these columns as those of another table, in any order.
    boolean holdsSame(TableName other, List<String> columns) {
        String action = "compare the rows with those of an earlier append";
        String values = "sum(" + hash(columns) + ")";
        return client.number(action, Site.counting(rows())) == client.number(action, Site.counting(other))
                && client.rows(action, Client.select("FROM " + rows().sql(), values))
                        .equals(client.rows(action, Client.select("FROM " + other.sql(), values)));
    }

    /// Without its notes, the rows are a staging table like any other.
    void discard() {
        site.drop(notes(), client);
        site.drop(rows(), client);
    }
}
