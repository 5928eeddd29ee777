package dev.millrace.profile.sample;

import dev.millrace.profile.Frame;
import dev.millrace.profile.Sample;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/// Turns stretches of CPU time into samples of equal weight, and keeps a fair choice of them if there are too many.
final class Reservoir {
    private final long periodNanos;
    private final int capacity;
    private final List<Sample> kept = new ArrayList<>();
    private final Map<Long, Double> remainders = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private long seen;

    Reservoir(Duration period, int capacity) {
        this.periodNanos = period.toNanos();
        this.capacity = capacity;
    }

    /// What is left of `cpuNanos` after whole periods goes to the thread's next call.
    void add(Sample.Origin thread, long nanos, double cpuNanos, List<Frame> stack) {
        double periods = remainders.getOrDefault(thread.id(), 0.5) + cpuNanos / (double) periodNanos;
        for (; periods >= 1; periods--) {
            seen++;
            long place = seen <= capacity ? seen - 1 : random.nextLong(seen);
            if (place == kept.size() && place < capacity) {
                kept.add(new Sample(thread, nanos, stack));
            } else if (place < capacity) {
                kept.set((int) place, new Sample(thread, nanos, stack));
            }
        }
        remainders.put(thread.id(), periods);
    }

    List<Sample> samples() {
        return kept.stream().sorted(Comparator.comparingLong(Sample::nanos)).toList();
    }

    /// The CPU time that each kept sample stands for.
    Duration period() {
        return Duration.ofNanos(periodNanos)
                .multipliedBy(Math.max(seen, capacity))
                .dividedBy(capacity);
    }
}
