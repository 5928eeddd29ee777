package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.Definition;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.type.DataType;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/// Removes the staging tables of this load, and of those into the same target that were killed.
///
/// A load is dead if its process is seen to have ended, or if it has given no sign of life for a long time. Its
/// [Ledger] outlives it.
final class Housekeeping {
    private static final String PULSE = "pulse";
    private static final Duration PULSE_INTERVAL = Duration.ofMinutes(1);
    static final Duration LONGEST_SILENCE = Duration.ofMinutes(30);

    /// Far more than a live append keeps its ledger for, unless its statement is still running.
    private static final Duration LONGEST_APPEND = Duration.ofSeconds(30);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private record Found(TableName table, Owner owner, long ageSeconds) {
        boolean is(String role) {
            return table.table().startsWith(owner.table(role));
        }

        boolean isFormerTarget() {
            return is(Site.OLD);
        }
    }

    private final Site site;
    private final Client client;

    Housekeeping(Site site, Client client) {
        this.site = site;
        this.client = client;
    }

    /// Gives signs of life until `stop` is cancelled. A short load ends before the first.
    static void startPulse(Site site, Client client, Cancellation stop) {
        Thread.ofVirtual().start(() -> {
            Client until = client.until(stop);
            TableName table = site.table(PULSE);
            while (sleep(stop)) {
                try {
                    site.create(table, "(time DateTime) ENGINE = MergeTree ORDER BY tuple()", until);
                    until.execute(
                            "mark the load as alive", site.statement("INSERT INTO " + table.sql() + " SELECT now()"));
                } catch (JobException _) {
                    // The next may get through, and the load reports a lasting fault itself.
                }
            }
        });
    }

    private static boolean sleep(Cancellation stop) {
        try {
            stop.sleep(PULSE_INTERVAL);
            return true;
        } catch (JobException _) {
            return false;
        }
    }

    /// A server that stops between two renamings leaves the target's rows in a staging table, which must stay.
    void requireNoDisplacedTarget() {
        for (Found found : list()) {
            if (found.isFormerTarget()) {
                throw new JobException("an unfinished load has renamed " + site.target() + " to " + found.table
                        + "; rename that table back, or drop it");
            }
        }
    }

    void dropOwn() {
        List<Found> own = own();
        if (own.stream().anyMatch(Found::isFormerTarget)
                && Definition.find(site.target(), site.server(), client).isEmpty()) {
            requireNoDisplacedTarget();
        }
        drop(own);
    }

    /// Returns how many tables it dropped.
    int dropAbandoned(Duration silence) {
        return list().stream()
                .filter(found -> !found.owner.equals(site.owner()))
                .collect(Collectors.groupingBy(Found::owner))
                .values()
                .stream()
                .filter(tables -> tables.getFirst().owner.isGone(() -> isSilent(tables, silence.toSeconds())))
                .mapToInt(this::drop)
                .sum();
    }

    /// The tables of this load that exist.
    List<TableName> ownTables() {
        return own().stream().map(Found::table).toList();
    }

    private List<Found> own() {
        return list().stream().filter(found -> found.owner.equals(site.owner())).toList();
    }

    private boolean isSilent(List<Found> tables, long seconds) {
        return tables.stream().allMatch(found -> {
            boolean old = found.ageSeconds >= seconds;
            return old && !(found.is(PULSE) && beats(found.table, seconds));
        });
    }

    private boolean beats(TableName pulse, long seconds) {
        Request query = Client.select("FROM " + pulse.sql() + " WHERE time > now() - " + seconds, "count()");
        return client.number("read " + pulse, query) > 0;
    }

    private List<Found> list() {
        Request query = site.server()
                .select(
                        "FROM system.tables WHERE database = "
                                + DataType.literal(site.target().database()) + " AND position(name, '" + Owner.PREFIX
                                + site.owner().target() + "') = 1",
                        "name",
                        "toInt64(now()) - toInt64(metadata_modification_time)");
        return client.rows("list the staging tables of " + site.target(), query).stream()
                .flatMap(row -> Owner.ofTable(row.get(0)).stream()
                        .map(owner -> new Found(site.target().sibling(row.get(0)), owner, Long.parseLong(row.get(1)))))
                .toList();
    }

    /// Returns how many it dropped.
    ///
    /// @param tables those of one load
    private int drop(List<Found> tables) {
        boolean ledger = tables.stream().anyMatch(found -> found.is(Ledger.NOTES));
        List<Found> needless = tables.stream()
                .filter(found -> !ledger || !(found.is(Ledger.NOTES) || found.is(Ledger.ROWS)))
                .toList();
        Cleanup.each(needless, found -> site.drop(found.table, client));
        return needless.size();
    }

    /// The ledgers of appends that did not end. It first gives those that may be under way the time to.
    List<Ledger> ledgersLeft() {
        List<Found> ledgers =
                list().stream().filter(found -> found.is(Ledger.NOTES)).toList();
        Set<TableName> first = ledgers.stream().map(Found::table).collect(Collectors.toSet());
        while (ledgers.stream().anyMatch(this::mayBeInUse)) {
            client.pause(POLL_INTERVAL);
            ledgers =
                    list().stream().filter(found -> first.contains(found.table)).toList();
        }
        return ledgers.stream().map(this::ledger).toList();
    }

    List<Ledger> ownLedgers() {
        return own().stream()
                .filter(found -> found.is(Ledger.NOTES))
                .map(this::ledger)
                .toList();
    }

    private Ledger ledger(Found notes) {
        String number =
                notes.table.table().substring(notes.owner.table(Ledger.NOTES).length());
        return new Ledger(site.ownedBy(notes.owner), number, client);
    }

    private boolean mayBeInUse(Found ledger) {
        return !ledger.owner.isGone(() -> false)
                && !ledger.owner.equals(site.owner())
                && ledger.ageSeconds < LONGEST_APPEND.toSeconds();
    }
}
