package dev.millrace.testkit.google.job;

import java.io.IOException;

/// A job's task. Its configuration was checked when it was made.
interface Work {
    /// `load` or `copy`.
    String kind();

    Destination destination();

    /// Whether a cancel stops it once it is running.
    boolean isCancellable();

    /// Spends the daily quotas, which a job does even if it then fails.
    void spendQuotas(String project);

    /// Commits, or throws [ApiException] and changes nothing.
    void run(JobState job) throws IOException;

    /// Frees what the task holds, whether or not it ran.
    default void release() {}
}
