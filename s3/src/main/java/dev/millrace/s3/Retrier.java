package dev.millrace.s3;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Log;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.core.exception.SdkException;

/// The one place where requests are repeated, and where their failures become `JobException`s.
final class Retrier {
    /// One try at a request. It must be safe to repeat.
    interface Attempt<T> {
        T run() throws IOException;
    }

    /// For an address that has never answered, which is more often mistyped than down, and for cleaning up.
    private static final int FEW_RETRIES = 3;

    /// A store that is scaling up refuses some requests as a matter of course.
    private static final int QUIET_RETRIES = 2;

    private final Retries retries;
    private final Service service;
    private final Cancellation cancellation;
    private final Log log;

    Retrier(Retries retries, Service service, Cancellation cancellation, Log log) {
        this.retries = retries;
        this.service = service;
        this.cancellation = cancellation;
        this.log = log;
    }

    /// The same policy, ended by another signal than the job's cancellation.
    Retrier until(Cancellation stop) {
        return new Retrier(retries, service, stop, log);
    }

    /// Works after the job has been cancelled, and gives up soon.
    Retrier forCleaningUp() {
        var few = new Retries(
                Math.min(retries.limit(), FEW_RETRIES), Retries.DEFAULT.firstInterval(), Retries.DEFAULT.maxInterval());
        return new Retrier(few, service, new Cancellation(), log);
    }

    /// @param action what the user is told cannot be done, such as `read s3://bucket/key`
    <T> T run(String action, Attempt<T> attempt) {
        for (int repeats = 0; ; repeats++) {
            cancellation.throwIfCancelled();
            try {
                return attempt.run();
            } catch (SdkException | IOException | UncheckedIOException e) {
                cancellation.throwIfCancelled();
                Failure failure = Failure.of(e, service::redact);
                String problem = action + ": " + failure.reason();
                if (repeats >= limit(failure)) {
                    // The cause stays behind: its text is the server's, and may repeat a key.
                    throw new JobException(
                            "cannot " + problem + (repeats == 0 ? "" : "; tried " + (repeats + 1) + " times"));
                }
                log.log(repeats < QUIET_RETRIES ? Log.Level.DEBUG : Log.Level.WARN, "Trying again to " + problem);
                pause(retries.interval(repeats));
            }
        }
    }

    private int limit(Failure failure) {
        return switch (failure.kind()) {
            case PASSING -> retries.limit();
            case UNREACHABLE -> service.hasAnswered() ? retries.limit() : Math.min(retries.limit(), FEW_RETRIES);
            case FINAL -> 0;
        };
    }

    /// Waits for half the interval or more, at random, so that requests that failed together do not return together.
    private void pause(Duration interval) {
        var cancelled = new CountDownLatch(1);
        cancellation.onCancel(_ -> cancelled.countDown());
        long millis = (long) (interval.toMillis() * ThreadLocalRandom.current().nextDouble(0.5, 1));
        try {
            var _ = cancelled.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
    }
}
