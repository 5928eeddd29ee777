package dev.millrace.core.job;

import dev.millrace.core.format.Restart;
import dev.millrace.core.state.Saved;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/// A place in a source from which reading can go on, in any process.
///
/// @param offset among the decoded bytes of the input; it need not be the start of a record
/// @param parser what the parser knows of the text before `offset`; null at the start of an input
/// @param restart where decoding starts, at or before `offset`; null if that is the start of the input, or there is no
///     codec
public record Position(
        int input,
        long offset,
        @Nullable Saved parser,
        @Nullable Restart restart) implements Serializable {
    public static Position startOf(int input) {
        return new Position(input, 0, null, null);
    }

    /// How many of the input's stored bytes need not be fetched.
    public long storedOffset(boolean encoded) {
        return restart != null ? restart.storedOffset() : encoded ? 0 : offset;
    }
}
