package dev.millrace.google.bigquery.settings;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// How BigQuery's jobs are run and judged.
///
/// @param project in which they run; null for that of the credentials
/// @param pollInterval the longest pause between two looks at a job
/// @param timeLimit how long one job may take
/// @param maxBadRows how many rows BigQuery may skip in all
/// @param temporaryLife after which BigQuery removes a temporary table that a killed process has left
public record JobPolicy(
        @Nullable String project, Duration pollInterval, Duration timeLimit, int maxBadRows, Duration temporaryLife)
        implements Serializable {
    /// BigQuery itself ends a load after six hours.
    public static final JobPolicy DEFAULT =
            new JobPolicy(null, Duration.ofSeconds(10), Duration.ofHours(7), 0, Duration.ofDays(7));

    public JobPolicy inProject(String value) {
        return new JobPolicy(value, pollInterval, timeLimit, maxBadRows, temporaryLife);
    }
}
