package dev.millrace.clickhouse.load;

import static java.util.stream.Collectors.joining;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.client.Refusal;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.Server;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.ExistsException;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.ProcessId;
import dev.millrace.core.state.Journal;
import dev.millrace.core.type.DataType;
import java.io.IOException;
import java.io.Serializable;
import java.net.ConnectException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/// Where a load works: its server, its target, and its own tables beside that.
///
/// @param exchanges whether the database can exchange two tables in one step
public record Site(Endpoint endpoint, Server server, TableName target, boolean exchanges, Owner owner)
        implements Serializable {
    /// The role of the former target, where two renamings stand in for an exchange.
    static final String OLD = "old";

    private static final int FIRST_RELEASE_TO_ATTACH_ALL = 25;

    /// Checks the database.
    public static Site of(Endpoint endpoint, TableName target, JobContext context) {
        Client client = context.get(endpoint);
        Server server = Server.of(endpoint, client);
        String database = Messages.quote(target.database());
        List<List<String>> found = client.rows(
                "look up the database " + database,
                Client.select("FROM system.databases WHERE name = " + DataType.literal(target.database()), "engine"));
        if (found.isEmpty()) {
            throw new JobException("ClickHouse at " + endpoint + " has no database " + database);
        }
        String engine = found.getFirst().getFirst();
        if (!engine.equals("Atomic") && !engine.equals("Ordinary")) {
            throw new UsageException("cannot load " + target + ": the engine " + engine
                    + " of its database is not supported; those are Atomic and Ordinary");
        }
        Journal journal = context.journal();
        Owner owner = journal.recall("owner", Owner.class, () -> Owner.of(target, ProcessId.owning(journal)));
        return new Site(endpoint, server, target, engine.equals("Atomic"), owner);
    }

    TableName table(String role) {
        return target.sibling(owner.table(role));
    }

    /// A table that no other attempt at anything has used.
    TableName newTable(String role) {
        return table(role + newNumber());
    }

    static String newNumber() {
        return Long.toString(ThreadLocalRandom.current().nextLong() >>> Short.SIZE);
    }

    Request statement(String sql) {
        return Request.of(sql, server.forWriting());
    }

    void create(TableName table, String definition, Client client) {
        client.execute(
                "make a staging table for " + target,
                statement("CREATE TABLE IF NOT EXISTS " + table.sql() + " " + definition));
    }

    static Request counting(TableName table) {
        return Client.select("FROM " + table.sql(), "count()");
    }

    void drop(TableName table, Client client) {
        client.execute("drop " + table, statement("DROP TABLE IF EXISTS " + table.sql()));
    }

    /// The same place, for another load.
    Site ownedBy(Owner other) {
        return new Site(endpoint, server, target, exchanges, other);
    }

    /// The clauses of a query that has a row for each partition of a table.
    static String partitions(TableName table) {
        return "FROM system.parts WHERE active AND " + table.filter("table") + " GROUP BY partition_id";
    }

    /// The statement that adds all the parts of a table, which must have some, to another. It copies no data.
    Request attachingAll(TableName from, TableName to, Client client) {
        if (server.release() >= FIRST_RELEASE_TO_ATTACH_ALL) {
            return statement("ALTER TABLE " + to.sql() + " ATTACH PARTITION ALL FROM " + from.sql());
        }
        List<List<String>> ids =
                client.rows("list the staged partitions of " + target, server.select(partitions(from), "partition_id"));
        return attaching(ids.stream().map(List::getFirst).toList(), from, to);
    }

    Request attaching(List<String> partitionIds, TableName from, TableName to) {
        return statement(partitionIds.stream()
                .map(id -> " ATTACH PARTITION ID " + DataType.literal(id) + " FROM " + from.sql())
                .collect(joining(",", "ALTER TABLE " + to.sql(), "")));
    }

    /// Returns why a statement that changes the target is not known to have worked, if it is not. It is repeated only
    /// if it was never sent, or was turned away before it began.
    Optional<Fault> sendOnce(Request statement, Client client) {
        return client.retrier().run("publish " + target, () -> {
            try {
                client.executeOnce(statement);
                return Optional.empty();
            } catch (ConnectException e) {
                throw e;
            } catch (IOException | Refusal e) {
                if (e instanceof Refusal refusal && refusal.cameBeforeTheStart()) {
                    throw refusal;
                }
                if (e instanceof Refusal refusal && refusal.isAboutExistingTable()) {
                    throw new ExistsException(target + " was made by another process meanwhile", "run the load again");
                }
                return Optional.of(client.judge(e).orElseThrow());
            }
        });
    }

    /// For a statement that is known not to have worked. Waits before another is sent, or returns false if none is to
    /// be.
    boolean pauseAfter(Fault fault, int repeats, Client client) {
        return fault.kind() != Fault.Kind.FINAL
                && client.retrier().pauseAfter(repeats, "publish " + target + ": " + fault.reason());
    }
}
