package dev.millrace.core.format;

import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// How bytes become rows: a format with all of its options, as plain data.
public interface InputFormat extends Serializable {
    /// Returns this format with all that its options leave open decided by the objects. Planning calls it first.
    default InputFormat settle(InputObjects objects) {
        return this;
    }

    /// Returns the columns.
    ///
    /// @param head gives the first decoded bytes of the input, for a format that has to look at them
    Schema schema(Supplier<Head> head);

    /// The columns of the first object, if this settled format picks the declared ones from among them by name.
    default Optional<List<String>> storedColumns(InputObjects objects) {
        return Optional.empty();
    }

    /// Whether the bytes are characters, which may come in another charset.
    default boolean isText() {
        return true;
    }

    /// Whether a record may be far shorter than the list of columns.
    default boolean mayOmitColumns() {
        return false;
    }

    /// Gets the parser's code compiled for as long as `waiting` holds, on a thread that the caller can spare.
    default void rehearse(BooleanSupplier waiting) {}

    /// Starts one pass over the input. The result makes a parser for each worker.
    Supplier<ChunkParser> open(Schema schema, JobContext context);

    /// As the other `open`, but only the `needed` columns of the batches, which may be none, have to be filled. A
    /// format
    /// that skips the others still checks the structure of each record.
    default Supplier<ChunkParser> open(Schema schema, List<Integer> needed, JobContext context) {
        return open(schema, context);
    }

    /// The start of the first object that is not empty.
    ///
    /// @param whole whether the object ends here
    @SuppressWarnings("ArrayRecordComponent") // Never compared or kept.
    record Head(String object, byte[] bytes, boolean whole) implements Chunk {
        @Override
        public int length() {
            return bytes.length;
        }

        @Override
        public boolean isLast() {
            return whole;
        }

        @Override
        public void moveTo(byte[] target, int offset) {
            System.arraycopy(bytes, 0, target, offset, bytes.length);
        }
    }
}
