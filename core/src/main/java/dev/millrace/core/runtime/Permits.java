package dev.millrace.core.runtime;

import dev.millrace.core.error.JobException;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/// Lets only so many threads do some work at once. As a job's shared instance, it bounds all of that job's passes.
public final class Permits implements JobContext.Shared {
    /// Held until it is closed, by any thread.
    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    private final @Nullable Semaphore free;

    /// @param count zero for any number
    public Permits(int count) {
        this.free = count == 0 ? null : new Semaphore(count, true);
    }

    public boolean isBounded() {
        return free != null;
    }

    public Permit take() {
        Semaphore permits = free;
        if (permits == null) {
            return () -> {};
        }
        try {
            permits.acquire();
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        }
        return permits::release;
    }
}
