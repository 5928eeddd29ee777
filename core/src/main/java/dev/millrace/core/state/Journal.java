package dev.millrace.core.state;

import dev.millrace.core.error.JobException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/// What a job remembers from one run to the next: records under names, which hold no secret. Safe for many threads.
///
/// A part of the job [recalls][#recall] what it must decide only once, and [notes][#note] what it is about to make, so
/// that a later run can remove it. Without a state file, nothing is remembered and nothing is spent.

public interface Journal {
    /// The journal of a job that cannot be resumed.
    Journal NONE = new Journal() {};

    /// Whether a later run will see what is written.
    default boolean isKept() {
        return false;
    }

    /// The values under a name, oldest first.
    default <T> List<T> all(String name, Class<T> type) {
        return List.of();
    }

    /// Adds a value that outlasts a kill, though perhaps not a power cut.
    default void note(String name, Record value) {}

    /// Adds a value that outlasts a power cut.
    default void pledge(String name, Record value) {}

    /// Puts a value in the place of all under its name, atomically and durably.
    default void replace(String name, Record value) {}

    /// Drops all values but those whose names pass the test, atomically and durably.
    default void retain(Predicate<String> names) {}

    /// Throws unless `description` is what it was in the first run. Only a digest of it is kept.
    ///
    /// @param name reads well before "changed", as "inputs" does
    default void requireSame(String name, Supplier<String> description) {}

    /// The failure of a job that can only be started anew.
    default JobException deadEnd(String problem) {
        return new JobException(problem);
    }

    /// The name of a further file that belongs to a kept journal.
    default Path companion(String extension) {
        throw new UnsupportedOperationException("this journal is not kept");
    }

    default boolean has(String name) {
        return !all(name, Saved.class).isEmpty();
    }

    default <T> Optional<T> latest(String name, Class<T> type) {
        List<T> values = all(name, type);
        return values.isEmpty() ? Optional.empty() : Optional.of(values.getLast());
    }

    /// What the first run decided. It is as durable as anything that is written after it.
    default <T extends Record> T recall(String name, Class<T> type, Supplier<T> decide) {
        Optional<T> earlier = latest(name, type);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        T decision = decide.get();
        note(name, decision);
        return decision;
    }
}
