package dev.millrace.core.runtime;

import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/// Records when each phase of a warehouse load is under way, on the wall clock. Safe for many threads.
public final class Phases {
    /// The phases, in the order in which a row passes them.
    public enum Phase {
        /// Reading the input and encoding it for the warehouse.
        CONVERT,
        UPLOAD,
        /// The warehouse's own work.
        LOAD;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /// @param seconds for each phase, the time in which any of its work was under way
    /// @param overlapSeconds the time in which several phases were
    public record Times(Map<Phase, Double> seconds, double overlapSeconds) {}

    /// One piece of a phase's work.
    public interface Activity extends AutoCloseable {
        @Override
        void close();
    }

    private static final double NANOS_PER_SECOND = 1e9;

    private final Map<Phase, Integer> active = new EnumMap<>(Phase.class);
    private final Map<Phase, Double> seconds = new EnumMap<>(Phase.class);
    private double overlapSeconds;
    private long lastChangeNanos;

    public Activity start(Phase phase) {
        change(phase, 1);
        return () -> change(phase, -1);
    }

    /// Has no phase at all for a job that loads no warehouse.
    public synchronized Times times() {
        return new Times(Collections.unmodifiableMap(new EnumMap<>(seconds)), overlapSeconds);
    }

    private synchronized void change(Phase phase, int by) {
        long now = System.nanoTime();
        double elapsed = (now - lastChangeNanos) / NANOS_PER_SECOND;
        lastChangeNanos = now;
        active.keySet().forEach(running -> seconds.merge(running, elapsed, Double::sum));
        overlapSeconds += active.size() > 1 ? elapsed : 0;
        active.merge(phase, by, Integer::sum);
        active.remove(phase, 0);
    }
}
