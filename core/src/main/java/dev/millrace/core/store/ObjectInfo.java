package dev.millrace.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;

/// One version of an object.
///
/// @param size the stored bytes, or [#UNKNOWN_SIZE] for a pipe, which can be read only from its start, and
///     if it is local only once
/// @param etag opaque text that changes whenever the content does
/// @param archived whether the object has to be restored from cold storage before it can be read
public record ObjectInfo(String key, long size, String etag, Instant modified, boolean archived)
        implements Serializable {
    public static final long UNKNOWN_SIZE = -1;

    /// The order of keys' UTF-8 bytes, in which object stores list them.
    public static final Comparator<String> KEY_ORDER =
            (left, right) -> Arrays.compareUnsigned(left.getBytes(UTF_8), right.getBytes(UTF_8));

    public boolean isPipe() {
        return size == UNKNOWN_SIZE;
    }
}
