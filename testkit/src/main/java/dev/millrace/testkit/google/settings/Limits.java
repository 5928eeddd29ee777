package dev.millrace.testkit.google.settings;

import dev.millrace.testkit.google.http.ApiException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The values of the limits in force.
public final class Limits {
    private final Map<Limit, Long> changed = new ConcurrentHashMap<>();

    public long get(Limit limit) {
        return changed.getOrDefault(limit, limit.published());
    }

    public void set(Limit limit, long value) {
        changed.put(limit, value);
    }

    /// Refuses an `amount` of `what` that is over the limit, as `invalid`.
    public void check(Limit limit, long amount, String what) {
        if (amount > get(limit)) {
            throw ApiException.invalid("Too many " + what + ": " + amount + ". The limit is " + get(limit) + ".");
        }
    }
}
