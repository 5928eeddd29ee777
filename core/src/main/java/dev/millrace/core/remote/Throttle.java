package dev.millrace.core.remote;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/// Limits how many requests await a service's answer, once it has asked for fewer. As in TCP, the limit halves with
/// each round of refusals and grows by one with each round of successes.
final class Throttle {
    /// A request that hangs must not hold up the others for long.
    private static final long MAX_WAIT_NANOS = Duration.ofSeconds(10).toNanos();

    private static final long CANCELLATION_CHECK_MILLIS = 100;

    private final Set<Thread> asking = new HashSet<>();
    private double limit = Double.POSITIVE_INFINITY;
    private int round;

    /// A request under way.
    ///
    /// @param round how often the limit had been halved when it began
    /// @param nested whether its thread already had a turn
    record Turn(int round, boolean nested) {}

    synchronized Turn enter(Cancellation stop) {
        Thread thread = Thread.currentThread();
        long start = System.nanoTime();
        while (asking.size() + 1 > limit && !asking.contains(thread) && System.nanoTime() - start < MAX_WAIT_NANOS) {
            stop.throwIfCancelled();
            try {
                wait(CANCELLATION_CHECK_MILLIS);
            } catch (InterruptedException e) {
                throw JobException.interrupted(e);
            }
        }
        return new Turn(round, !asking.add(thread));
    }

    synchronized void succeeded() {
        limit += 1 / limit;
    }

    /// Requests that were sent together are refused together, and count once.
    synchronized void refused(Turn turn) {
        if (turn.round == round) {
            round++;
            limit = Math.max(1, Math.min(limit, asking.size()) / 2);
        }
    }

    synchronized void leave(Turn turn) {
        if (!turn.nested) {
            asking.remove(Thread.currentThread());
            notifyAll();
        }
    }
}
