package dev.millrace.embulk.input;

import dev.millrace.core.runtime.Log;
import dev.millrace.core.state.Journal;
import dev.millrace.core.store.ObjectInfo;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The objects that an incremental job has set out to load. A resumed run keeps to them, and leaves those that have
/// arrived since to the next job.
///
/// @param keys their fingerprints
/// @param recording whether they are committed, and so may be in the config diff already
record Increment(Instant listed, List<Long> keys, boolean recording) {
    private static final String NAME = "increment";

    static void pin(List<ObjectInfo> objects, Instant listed, Journal journal) {
        if (journal.isKept()) {
            journal.note(
                    NAME,
                    new Increment(listed, objects.stream().map(Increment::key).toList(), false));
        }
    }

    static @Nullable Increment resumedBy(Journal journal) {
        return journal.latest(NAME, Increment.class).orElse(null);
    }

    /// Comes between the commit and the writing of the diff.
    static void noteRecording(Journal journal) {
        journal.latest(NAME, Increment.class)
                .ifPresent(pinned -> journal.pledge(NAME, new Increment(pinned.listed, pinned.keys, true)));
    }

    /// Leaves out any that another job has loaded meanwhile, for which the engine then refuses to go on.
    Stream<ObjectInfo> among(History history, Log log) {
        Set<Long> pinned = Set.copyOf(keys);
        return (recording ? history.all() : history.fresh(log)).stream().filter(object -> pinned.contains(key(object)));
    }

    private static long key(ObjectInfo object) {
        return Ledger.fingerprint(object.key());
    }
}
