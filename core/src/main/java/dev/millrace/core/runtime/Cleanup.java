package dev.millrace.core.runtime;

import java.util.function.Consumer;

/// Releasing several things, none of which may be skipped because another has failed.
public final class Cleanup {
    private Cleanup() {}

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
