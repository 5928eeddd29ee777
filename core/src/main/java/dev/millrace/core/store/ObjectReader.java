package dev.millrace.core.store;

import java.io.IOException;
import java.io.InputStream;

/// Reads one version of an object. If the object changes meanwhile, a read or [#close] fails; versions never mix.
public interface ObjectReader extends AutoCloseable {
    /// Opens exactly `length` bytes from `offset`: the stream fails rather than end early. Many threads may each read
    /// a range at once. Closing a stream before its end is cheap.
    ///
    /// @param length [ObjectInfo#UNKNOWN_SIZE] for the whole of a pipe
    InputStream range(long offset, long length) throws IOException;

    @Override
    default void close() {}
}
