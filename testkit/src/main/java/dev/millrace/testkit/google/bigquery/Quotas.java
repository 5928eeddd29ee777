package dev.millrace.testkit.google.bigquery;

import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import dev.millrace.testkit.google.settings.RateWindow;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Locale;

/// The limits on how often tables are written. They follow a table's name, so dropping it resets nothing.
public final class Quotas {
    private final Limits limits;
    private final RateWindow day;
    private final RateWindow tenSeconds;

    public Quotas(Limits limits, InstantSource clock) {
        this.limits = limits;
        this.day = new RateWindow(clock, Duration.ofDays(1));
        this.tenSeconds = new RateWindow(clock, Duration.ofSeconds(10));
    }

    /// Spends `amount` of a daily quota of `subject`, or fails with `quotaExceeded`.
    public void spend(Limit quota, Object subject, int amount) {
        if (!day.admit(quota + " " + subject, amount, limits.get(quota))) {
            String what = quota.name().toLowerCase(Locale.ROOT).replace('_', ' ');
            throw new ApiException(403, "quotaExceeded", "Quota exceeded: " + subject + " exceeded quota for " + what);
        }
    }

    /// Counts an insert, a patch or a job's commit, or fails with `rateLimitExceeded`.
    public void countOperation(TableId id, Layout layout) {
        Limit limit = layout.isPartitioned()
                ? Limit.PARTITIONED_TABLE_OPERATIONS_PER_10_SECONDS
                : Limit.TABLE_OPERATIONS_PER_10_SECONDS;
        if (!tenSeconds.admit(id.toString(), 1, limits.get(limit))) {
            throw new ApiException(
                    403, "rateLimitExceeded", "Exceeded rate limits: too many table update operations for this table.");
        }
    }
}
