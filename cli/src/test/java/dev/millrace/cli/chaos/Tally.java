package dev.millrace.cli.chaos;

import dev.millrace.testkit.relay.Mishap;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;

/// What has happened in all runs. Safe for many threads.
final class Tally {
    final LongAdder runs = new LongAdder();
    final LongAdder kills = new LongAdder();
    final LongAdder races = new LongAdder();
    final LongAdder requests = new LongAdder();
    final LongAdder faults = new LongAdder();

    /// Loads that ended with an error, and were run again.
    final List<String> failures = new CopyOnWriteArrayList<>();

    /// Broken promises.
    final List<String> findings = new CopyOnWriteArrayList<>();

    Mishap count(Mishap mishap) {
        requests.increment();
        faults.add(mishap.equals(Mishap.NONE) ? 0 : 1);
        return mishap;
    }

    @Override
    public String toString() {
        return "%s runs, %s kills, %s races, %s of %s requests faulted; %d loads gave up; %d findings"
                .formatted(runs, kills, races, faults, requests, failures.size(), findings.size());
    }
}
