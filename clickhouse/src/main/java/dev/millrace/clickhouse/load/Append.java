package dev.millrace.clickhouse.load;

import dev.millrace.clickhouse.client.Client;
import dev.millrace.clickhouse.client.Request;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.formats.clickhouse.WireColumn;
import java.util.List;
import java.util.Optional;

/// Attaches staged rows to the target with one statement. If that stops half way or its outcome is not known, a
/// [Ledger] stays, from which this or a later load of the same rows attaches only the partitions that are missing.
final class Append {
    private static final String DONE = "appended";

    private final Site site;
    private final Journal journal;
    private final List<String> columns;
    private final Client client;
    private final Log log;
    private final TableName target;

    Append(Site site, Design design, Client client, Log log, Journal journal) {
        this.journal = journal;
        this.site = site;
        this.columns = design.columns().stream().map(WireColumn::name).toList();
        this.client = client;
        this.log = log;
        this.target = site.target();
    }

    /// Returns whether an earlier run of this job has attached all the rows.
    boolean tidyIfDone() {
        boolean done = journal.has(DONE);
        if (done) {
            Cleanup.orWarn(
                    log, () -> new Housekeeping(site, client).ownLedgers().forEach(Ledger::discard));
        }
        return done;
    }

    void run(TableName staged) {
        Optional<Ledger> earlier = findSameRows(staged);
        // From here on the load is not cancelled: it would be left in doubt.
        Client committed = client.until(new Cancellation());
        Ledger ledger = earlier.map(left -> finish(left.movedTo(site, committed)))
                .orElseGet(() -> start(staged, new Ledger(site, "", committed)));
        journal.pledge(DONE, target); // The ledger is the only other proof.
        Cleanup.orWarn(log, ledger::discard);
    }

    private Optional<Ledger> findSameRows(TableName staged) {
        List<Ledger> left = new Housekeeping(site, client).ledgersLeft();
        Optional<Ledger> same = left.stream()
                .filter(ledger -> ledger.holdsSame(staged, columns))
                .findFirst();
        if (same.isEmpty()) {
            left.forEach(this::passBy);
        }
        return same;
    }

    /// These may be the same rows with a value changed, such as the time of loading, so a half of them must not stay.
    private void passBy(Ledger other) {
        Ledger.Progress progress = other.progress(columns);
        if (progress.isUntouched()) {
            other.discard();
        } else if (!progress.attached().isEmpty() && !progress.missing().isEmpty()) {
            throw new JobException("an earlier append of other rows to " + target
                    + " has stopped half way; run that load again, or else attach the partitions "
                    + Messages.printable(progress.missing().toString()) + " from " + other.rows() + " and drop "
                    + other.notes());
        } else {
            log.log(
                    Log.Level.WARN,
                    "An earlier append to " + target + " ended without confirming its rows; "
                            + "run that load again, or drop " + other.notes() + " to keep the table as it is");
        }
    }

    private Ledger start(TableName staged, Ledger ledger) {
        ledger.begin(staged);
        return attach(site.attachingAll(ledger.rows(), target, ledger.client()), ledger, 0);
    }

    private Ledger finish(Ledger ledger) {
        Ledger.Progress progress = ledger.progress(columns);
        if (!progress.unclear().isEmpty()) {
            throw new JobException(
                    "an earlier append of the same rows to " + target + " did not end, and the partitions "
                            + Messages.printable(progress.unclear().toString())
                            + " have changed since, so they may or may not have its rows; "
                            + "attach what they and the partitions "
                            + Messages.printable(progress.missing().toString())
                            + " lack from " + ledger.rows() + ", and drop " + ledger.notes());
        }
        if (!progress.attached().isEmpty()) {
            log.log(
                    Log.Level.WARN,
                    "Finishing an earlier append of the same rows to " + target
                            + "; those that it has added are not added again");
        }
        return progress.isComplete() ? ledger : attachMissing(progress, ledger, 0);
    }

    private Ledger attachMissing(Ledger.Progress progress, Ledger ledger, int repeats) {
        return attach(site.attaching(progress.missing(), ledger.rows(), target), ledger, repeats);
    }

    /// Returns the ledger under its last name, once all the rows are attached.
    private Ledger attach(Request statement, Ledger sent, int repeats) {
        Fault doubt = site.sendOnce(statement.after(sent.id()), sent.client()).orElse(null);
        if (doubt == null) {
            return sent;
        }
        String unfinished = "ClickHouse has not confirmed all the rows for " + target + ": " + doubt.reason()
                + "; run the same load again, which adds only those that are missing";
        Ledger ledger;
        Ledger.Progress progress;
        try {
            ledger = sent.movedTo(site, sent.client());
            progress = ledger.progress(columns);
        } catch (JobException e) {
            throw new JobException(unfinished, e);
        }
        if (progress.isComplete()) {
            return ledger;
        }
        if (progress.unclear().isEmpty() && site.pauseAfter(doubt, repeats, ledger.client())) {
            return attachMissing(progress, ledger, repeats + 1);
        }
        if (progress.isUntouched()) {
            Cleanup.orWarn(log, ledger::discard);
            throw new JobException("cannot append to " + target + ", which is unchanged: " + doubt.reason());
        }
        throw new JobException(unfinished);
    }
}
