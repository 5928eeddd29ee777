package dev.millrace.core.format;

import dev.millrace.core.bytes.ByteOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A reversible change of a file's bytes, such as compression or another charset, as plain data.
public interface Codec extends Serializable {
    /// Wraps a stream. Damaged or cut input is an `IOException` that says what is wrong, never an early end.
    InputStream decode(InputStream encoded) throws IOException;

    /// As [#decode(InputStream)], for a codec that can spread one stream over more threads.
    default InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return decode(encoded);
    }

    /// As the other `decode`, for a codec that can start in the middle of a stream.
    ///
    /// @param from where `encoded` starts; null at the start of the object
    /// @param found hears of later such places, on the reading thread, once the content before them has been read
    default InputStream decode(
            InputStream encoded, DecodeThreads threads, @Nullable Restart from, Consumer<Restart> found)
            throws IOException {
        return decode(encoded, threads);
    }

    /// Makes an encoder for one thread.
    Encoder newEncoder();

    /// Makes the envelope of one file. By default it is empty.
    default Envelope newEnvelope() {
        return new Envelope() {};
    }

    /// Encodes a file in pieces that do not depend on each other, so that all workers can share the work.
    interface Encoder extends AutoCloseable {
        /// Appends the encoded form of `piece`. Encoded pieces, joined in order in their [Envelope], are a valid file.
        ///
        /// @param first whether the piece starts its file; only that piece may be empty
        void encode(ByteOutput piece, boolean first, ByteOutput out);

        /// All that the [Envelope] needs to know of a piece that is yet to be encoded, such as its checksum.
        default long summarize(ByteOutput piece) {
            return 0;
        }

        /// Frees native memory.
        @Override
        default void close() {}
    }

    /// What stands before and after the encoded pieces. An append starts a new one. Its work is serial, so keep it
    /// small.
    interface Envelope {
        default void header(ByteOutput out) {}

        /// Takes the [summary][Encoder#summarize] of each piece, in order.
        default void add(long summary) {}

        /// One summary that stands for all the pieces so far, by which a new envelope takes this one's place.
        default long total() {
            return 0;
        }

        default void trailer(ByteOutput out) {}
    }
}
