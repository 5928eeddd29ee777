package dev.millrace.formats.deflate;

import dev.millrace.core.bytes.ByteOutput;

/// Compresses pieces into runs: blocks of which none is final, and that end where a byte does. Runs may be joined in
/// any order, and then ended by [#finish]. One thread at a time uses it.
public interface RunCompressor extends AutoCloseable {
    /// A compressor for a level from 1, the fastest, to 9, the smallest.
    static RunCompressor of(int level) {
        return level == 1 ? new FastCompressor() : new LibdeflateRuns(level);
    }

    /// Appends what makes a whole stream of the runs before it: a final block in the fixed code with only its end.
    static void finish(ByteOutput out) {
        out.write(new byte[] {3, 0});
    }

    /// Appends the run for `piece`.
    void compress(ByteOutput piece, ByteOutput out);

    /// Frees native memory.
    @Override
    default void close() {}
}
