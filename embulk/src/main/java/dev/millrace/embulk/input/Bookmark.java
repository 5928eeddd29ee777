package dev.millrace.embulk.input;

import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.Store;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How far earlier runs have come, in Embulk's terms. Alone it passes over late files; a [Ledger] mends that.
interface Bookmark extends Serializable {
    /// The name of the option.
    String option();

    /// The option's value, or null before the first run.
    @Nullable
    String text();

    /// Whether Embulk would take the object for loaded.
    boolean covers(ObjectInfo object);

    /// Whether an object that has been written again counts as a new one.
    boolean followsChanges();

    /// The bookmark after a run that listed at `listed` and then loaded some objects, given in key order.
    Bookmark after(List<ObjectInfo> loaded, Instant listed);

    /// Warns if, with no ledger to tell, one of the objects that this covers seems to have come late.
    default void warnOfLate(List<ObjectInfo> objects, Store store, Log log) {}
}
