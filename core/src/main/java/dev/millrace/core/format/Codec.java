package dev.millrace.core.format;

import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;

/// A reversible change of a file's bytes, such as compression or another charset, as plain data.
public interface Codec extends Serializable {
    /// Wraps a stream. Damaged or cut input is an `IOException` that says what is wrong, never an early end.
    InputStream decode(InputStream encoded) throws IOException;

    /// Makes an encoder for one thread.
    Encoder newEncoder();

    /// Encodes a file in pieces that do not depend on each other, so that all workers can share the work.
    interface Encoder extends AutoCloseable {
        /// Appends the encoded form of `piece`. Encoded pieces, joined in order, are a valid file.
        ///
        /// @param first whether the piece starts its file; only that piece may be empty
        void encode(ByteOutput piece, boolean first, ByteOutput out);

        /// Frees native memory.
        @Override
        default void close() {}
    }
}
