package dev.millrace.core.fetch;

import dev.millrace.core.format.Chunk;

/// The chunks of one object, for one thread at a time.
public interface ChunkStream {
    /// Waits for the next chunk. Must not be called after the last.
    Chunk next();
}
