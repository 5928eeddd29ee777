package dev.millrace.core.store;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// A place that holds objects under keys. Safe for many threads. Failures are `JobException`s that name the object;
/// a store retries by itself whatever can be retried.
///
/// Writing takes two steps: an [ObjectWriter] stages bytes where no reader sees them, and [#publish] shows them.
public interface Store extends JobContext.Shared {
    /// The name by which users know the key, such as `s3://bucket/key`. It holds no secret.
    String describe(String key);

    /// The key's value in the column `_path`: by default, its name without the scheme.
    default String path(String key) {
        return describe("").replaceFirst("^\\w+://", "") + key;
    }

    /// For a store that cannot list, and so has no wildcards: the keys that a pattern names.
    default Optional<List<String>> keysNamedBy(String pattern) {
        return Optional.empty();
    }

    /// Looks up one object. A directory is not an object.
    Optional<ObjectInfo> stat(String key);

    /// Lists the objects whose keys start with `prefix`, in [ObjectInfo#KEY_ORDER], without folder markers. A remote
    /// store asks for each page only when the stream reaches it.
    ///
    /// @param depth how many `/` a key may have after the prefix; [Integer#MAX_VALUE] for any number
    Stream<ObjectInfo> list(String prefix, int depth);

    /// Opens the very version that `object` describes.
    ObjectReader open(ObjectInfo object);

    /// Starts staging an object.
    ///
    /// @param expectedBytes a rough size that may be far off, or [ObjectInfo#UNKNOWN_SIZE]
    ObjectWriter create(String key, long expectedBytes);

    /// Goes on staging an object from a checkpoint of its writer, and drops whatever that wrote afterwards.
    default ObjectWriter reopen(String key, Saved checkpoint) {
        throw new UnsupportedOperationException("this store has no checkpoints");
    }

    /// Makes a staged object visible, whole and at once, if the key's present state meets `condition`. After a
    /// failure the object is still staged. Any process may publish what another has staged, and publishing it
    /// again changes nothing.
    void publish(StagedObject staged, Precondition condition);

    /// Removes what a staged object occupies. Does nothing if it has been published or discarded.
    void discard(StagedObject staged);

    /// Discards every object that any run of the job has started to stage, as the job's journal has them.
    default void discardNoted() {}

    /// Discards the staged objects for keys with this prefix whose job is seen to have ended, or has not touched them
    /// since `before`, and returns their number.
    default int sweep(String prefix, Instant before) {
        return 0;
    }

    /// Removes an object, also after the job has been cancelled. Does nothing if there is none at the key.
    void delete(String key);
}
