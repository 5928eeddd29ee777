package dev.millrace.core.remote;

import dev.millrace.core.error.UsageException;
import java.io.Serializable;
import java.time.Duration;

/// How long to persist with a request that fails for a passing reason.
///
/// @param limit how often one request is repeated
/// @param firstInterval the longest wait before the first repeat; it doubles with each further one
/// @param maxInterval where the doubling stops
public record Retries(int limit, Duration firstInterval, Duration maxInterval) implements Serializable {
    public static final Retries DEFAULT = new Retries(10, Duration.ofMillis(100), Duration.ofSeconds(10));

    public Retries {
        if (limit < 0 || firstInterval.isNegative() || maxInterval.isNegative()) {
            throw new UsageException("the number of retries and their intervals cannot be negative");
        }
    }

    /// The longest wait after `repeats` earlier ones.
    public Duration interval(int repeats) {
        double doubled = Math.scalb((double) firstInterval.toMillis(), repeats);
        return Duration.ofMillis((long) Math.min(doubled, (double) maxInterval.toMillis()));
    }
}
