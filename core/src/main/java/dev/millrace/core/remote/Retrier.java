package dev.millrace.core.remote;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.Log;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/// The one place where requests are repeated or held back, and where their failures become `JobException`s.
public final class Retrier {
    /// One try at a request. It must be safe to repeat.
    public interface Attempt<T> {
        T run() throws IOException;
    }

    /// What only a service's own client knows.
    public interface Judge {
        /// Returns nothing for a failure that is not the service's or the network's, which is thrown as it is.
        Optional<Fault> judge(Exception failure);

        boolean hasAnswered();
    }

    /// For an address that has never answered, which is more often mistyped than down, for credentials that were
    /// turned down, and for cleaning up.
    private static final int FEW_RETRIES = 3;

    /// A store that is scaling up refuses some requests as a matter of course.
    private static final int QUIET_RETRIES = 2;

    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(1);

    private final Retries retries;
    private final Judge judge;
    private final Cancellation cancellation;
    private final Log log;
    private final Throttle throttle;

    /// Make one for each service and derive others from it, as they then slow down together.
    public Retrier(Retries retries, Judge judge, Cancellation cancellation, Log log) {
        this(retries, judge, cancellation, log, new Throttle());
    }

    private Retrier(Retries retries, Judge judge, Cancellation cancellation, Log log, Throttle throttle) {
        this.retries = retries;
        this.judge = judge;
        this.cancellation = cancellation;
        this.log = log;
        this.throttle = throttle;
    }

    /// The same policy, ended by another signal than the job's cancellation.
    public Retrier until(Cancellation stop) {
        return new Retrier(retries, judge, stop, log, throttle);
    }

    /// Works after the job has been cancelled, and gives up soon.
    public Retrier forCleaningUp() {
        var few = new Retries(
                Math.min(retries.limit(), FEW_RETRIES), Retries.DEFAULT.firstInterval(), Retries.DEFAULT.maxInterval());
        return new Retrier(few, judge, new Cancellation(), log, throttle);
    }

    /// @param action what the user is told cannot be done, such as `read s3://bucket/key`
    public <T> T run(String action, Attempt<T> attempt) {
        return run(action, attempt, 0);
    }

    /// Goes on with a request that has been answered, and so needs no turn. If that fails, the attempt is repeated.
    <T> T carryOn(String action, Attempt<T> attempt) {
        cancellation.throwIfCancelled();
        try {
            return attempt.run();
        } catch (IOException | RuntimeException e) {
            recover(action, judge(action, e), 0);
            return run(action, attempt, 1);
        }
    }

    private <T> T run(String action, Attempt<T> attempt, int failures) {
        for (int repeats = failures; ; repeats++) {
            cancellation.throwIfCancelled();
            Fault fault;
            Throttle.Turn turn = throttle.enter(cancellation);
            try {
                T result = attempt.run();
                throttle.succeeded();
                return result;
            } catch (IOException | RuntimeException e) {
                fault = judge(action, e);
                if (fault.kind() == Fault.Kind.THROTTLED) {
                    throttle.refused(turn);
                }
            } finally {
                throttle.leave(turn);
            }
            recover(action, fault, repeats);
        }
    }

    private Fault judge(String action, Exception failure) {
        return judge.judge(failure)
                .orElseThrow(() -> failure instanceof IOException io
                        ? JobException.cannot(action, io)
                        : Futures.unchecked(failure));
    }

    /// Waits for the next attempt, or throws if there is to be none.
    private void recover(String action, Fault fault, int repeats) {
        cancellation.throwIfCancelled();
        String problem = action + ": " + fault.reason();
        if (repeats >= limit(fault)) {
            // The cause stays behind: its text is the server's, and may repeat a key.
            throw new JobException("cannot " + problem + (repeats == 0 ? "" : "; tried " + (repeats + 1) + " times"));
        }
        pause(repeats, problem);
        cancellation.sleep(Collections.min(List.of(fault.retryAfter(), MAX_RETRY_AFTER)));
    }

    /// For work that failed in a way that no request shows. Waits before it is repeated, or returns false if it has
    /// been repeated often enough.
    public boolean pauseAfter(int repeats, String problem) {
        boolean again = repeats < retries.limit();
        if (again) {
            pause(repeats, problem);
        }
        return again;
    }

    /// Waits for half the interval or more, at random, so that requests that failed together do not return together.
    private void pause(int repeats, String problem) {
        log.log(repeats < QUIET_RETRIES ? Log.Level.DEBUG : Log.Level.WARN, "Trying again to " + problem);
        long millis = retries.interval(repeats).toMillis();
        cancellation.sleep(
                Duration.ofMillis((long) (millis * ThreadLocalRandom.current().nextDouble(0.5, 1))));
    }

    private int limit(Fault fault) {
        return switch (fault.kind()) {
            case PASSING, THROTTLED -> retries.limit();
            case EXPIRED -> Math.min(retries.limit(), FEW_RETRIES);
            case UNREACHABLE -> judge.hasAnswered() ? retries.limit() : Math.min(retries.limit(), FEW_RETRIES);
            case FINAL -> 0;
        };
    }
}
