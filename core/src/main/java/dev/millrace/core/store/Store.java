package dev.millrace.core.store;

import dev.millrace.core.runtime.JobContext;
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

    /// Makes a staged object visible, whole and at once, if the key's present state meets `condition`. After a
    /// failure the object is still staged. Any process may publish what another has staged.
    void publish(StagedObject staged, Precondition condition);

    /// Removes what a staged object occupies. Does nothing if it has been published or discarded.
    void discard(StagedObject staged);

    /// Removes an object, also after the job has been cancelled. Does nothing if there is none at the key.
    void delete(String key);
}
