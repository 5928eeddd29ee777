package dev.millrace.profile.sample;

import java.util.Arrays;
import java.util.List;

/// An amount spread over time, in a fixed number of steps that double in length whenever time outgrows them.
final class Series {
    static final int STEPS = 1024;
    private static final long FIRST_STEP_NANOS = 1 << 14;

    private final double[] amounts = new double[STEPS];
    private long stepNanos = FIRST_STEP_NANOS;

    /// The length of a step once a series reaches `nanos`.
    static long stepFor(long nanos) {
        long step = FIRST_STEP_NANOS;
        while (step * STEPS < nanos) {
            step *= 2;
        }
        return step;
    }

    /// Spreads `amount` evenly between two times, neither of them negative.
    void add(long from, long to, double amount) {
        if (to <= from) {
            return;
        }
        reach(to);
        for (int step = (int) (from / stepNanos); step * stepNanos < to; step++) {
            amounts[step] += amount * overlap(step, from, to) / (double) (to - from);
        }
    }

    double between(long from, long to) {
        double sum = 0;
        for (int step = Math.clamp(from / stepNanos, 0, STEPS); step < STEPS && step * stepNanos < to; step++) {
            sum += amounts[step] * overlap(step, from, to) / (double) stepNanos;
        }
        return sum;
    }

    /// The amount in each step up to `end`. A step is `stepFor(end)` long, unless the series goes beyond `end`.
    List<Long> steps(long end) {
        reach(end);
        return Arrays.stream(amounts, 0, (int) Math.ceilDiv(end, stepNanos))
                .mapToObj(Math::round)
                .toList();
    }

    private double overlap(int step, long from, long to) {
        return (double) (Math.min(to, (step + 1) * stepNanos) - Math.max(from, step * stepNanos));
    }

    private void reach(long nanos) {
        while (stepNanos * STEPS < nanos) {
            for (int step = 0; step < STEPS / 2; step++) {
                amounts[step] = amounts[2 * step] + amounts[2 * step + 1];
            }
            Arrays.fill(amounts, STEPS / 2, STEPS, 0);
            stepNanos *= 2;
        }
    }
}
