package dev.millrace.core.format;

import org.jspecify.annotations.Nullable;

/// A run of an object's decoded bytes, cut without regard to records. Every object ends in a last chunk, maybe empty.

public interface Chunk {
    int length();

    boolean isLast();

    /// Copies the bytes out and frees their memory. Call it exactly once.
    void moveTo(byte[] target, int offset);

    /// The latest place before the chunk's end at which its codec can start, if one is known.
    default @Nullable Restart restart() {
        return null;
    }

    /// Null unless the job may be resumed.
    default @Nullable MarkedChunk marked() {
        return null;
    }
}
