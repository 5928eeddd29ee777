package dev.millrace.core.job;

import dev.millrace.core.runtime.JobContext;
import java.time.Instant;

/// What runs have staged for a destination, and neither published nor removed.
public interface Leftovers {
    /// Names the place where they lie, without a secret.
    String place(JobContext context);

    /// Removes all that the job's journal has notes of.
    void discardNoted(JobContext context);

    /// Removes what other jobs have left: those seen to have ended, and those with no sign of life since `before`.
    /// Returns how many files, uploads or tables that were.
    int sweep(Instant before, JobContext context);
}
