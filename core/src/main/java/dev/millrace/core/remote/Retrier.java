package dev.millrace.core.remote;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Log;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/// The one place where requests are repeated, and where their failures become `JobException`s.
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

    /// For an address that has never answered, which is more often mistyped than down, and for cleaning up.
    private static final int FEW_RETRIES = 3;

    /// A store that is scaling up refuses some requests as a matter of course.
    private static final int QUIET_RETRIES = 2;

    private final Retries retries;
    private final Judge judge;
    private final Cancellation cancellation;
    private final Log log;

    public Retrier(Retries retries, Judge judge, Cancellation cancellation, Log log) {
        this.retries = retries;
        this.judge = judge;
        this.cancellation = cancellation;
        this.log = log;
    }

    /// The same policy, ended by another signal than the job's cancellation.
    public Retrier until(Cancellation stop) {
        return new Retrier(retries, judge, stop, log);
    }

    /// Works after the job has been cancelled, and gives up soon.
    public Retrier forCleaningUp() {
        var few = new Retries(
                Math.min(retries.limit(), FEW_RETRIES), Retries.DEFAULT.firstInterval(), Retries.DEFAULT.maxInterval());
        return new Retrier(few, judge, new Cancellation(), log);
    }

    /// @param action what the user is told cannot be done, such as `read s3://bucket/key`
    public <T> T run(String action, Attempt<T> attempt) {
        for (int repeats = 0; ; repeats++) {
            cancellation.throwIfCancelled();
            Fault fault;
            try {
                return attempt.run();
            } catch (IOException e) {
                fault = judge.judge(e).orElseThrow(() -> JobException.cannot(action, e));
            } catch (RuntimeException e) {
                fault = judge.judge(e).orElseThrow(() -> e);
            }
            cancellation.throwIfCancelled();
            String problem = action + ": " + fault.reason();
            if (repeats >= limit(fault)) {
                // The cause stays behind: its text is the server's, and may repeat a key.
                throw new JobException(
                        "cannot " + problem + (repeats == 0 ? "" : "; tried " + (repeats + 1) + " times"));
            }
            log.log(repeats < QUIET_RETRIES ? Log.Level.DEBUG : Log.Level.WARN, "Trying again to " + problem);
            // Half the interval or more, at random, so that requests that failed together do not return together.
            long millis = retries.interval(repeats).toMillis();
            cancellation.sleep(Duration.ofMillis(
                    (long) (millis * ThreadLocalRandom.current().nextDouble(0.5, 1))));
        }
    }

    private int limit(Fault fault) {
        return switch (fault.kind()) {
            case PASSING -> retries.limit();
            case UNREACHABLE -> judge.hasAnswered() ? retries.limit() : Math.min(retries.limit(), FEW_RETRIES);
            case FINAL -> 0;
        };
    }
}
