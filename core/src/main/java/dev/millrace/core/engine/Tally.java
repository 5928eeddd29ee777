package dev.millrace.core.engine;

import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import java.util.Map;

/// The rows that a job has dealt with, in all its runs.
record Tally(long read, long written, long filtered, long rejected, Rejects.Progress rejects) {

    /// Call it between slices.
    static Tally of(JobContext context) {
        Meter meter = context.meter();
        return new Tally(
                meter.get(Meter.Count.ROWS_READ),
                meter.get(Meter.Count.ROWS_WRITTEN),
                meter.get(Meter.Count.ROWS_FILTERED),
                meter.get(Meter.Count.ROWS_REJECTED),
                Rejects.of(context).checkpoint());
    }

    /// Makes these the job's counts.
    void restore(JobContext context) {
        Meter meter = context.meter();
        Map.of(
                        Meter.Count.ROWS_READ,
                        read,
                        Meter.Count.ROWS_WRITTEN,
                        written,
                        Meter.Count.ROWS_FILTERED,
                        filtered,
                        Meter.Count.ROWS_REJECTED,
                        rejected)
                .forEach((count, value) -> meter.add(count, value - meter.get(count)));
    }

    /// As [#restore], for a job whose bad rows are yet to be published.
    void resume(JobContext context) {
        restore(context);
        Rejects.of(context).resume(rejects);
    }
}
