package dev.millrace.core.runtime;

import dev.millrace.core.error.MillraceException;
import java.util.function.Consumer;

/// Releasing several things, none of which may be skipped because another has failed.
public final class Cleanup {
    private Cleanup() {}

    /// For tidying up whose failure must neither hide the job's own outcome nor stop the rest of the tidying.
    public static void orWarn(Log log, Runnable remove) {
        boolean interrupted = Thread.interrupted();
        try {
            remove.run();
        } catch (MillraceException e) {
            log.log(Log.Level.WARN, "Staged data may be left behind: " + e.getMessage());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /// Applies `release` to every item, then throws the first failure.
    public static <T> void each(Iterable<T> items, Consumer<T> release) {
        RuntimeException first = null;
        for (T item : items) {
            try {
                release.accept(item);
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
