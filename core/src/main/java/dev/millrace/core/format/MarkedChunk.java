package dev.millrace.core.format;

import dev.millrace.core.state.Saved;
import org.jspecify.annotations.Nullable;

/// A chunk of a job that may be resumed. It brings a parser the state with which to start, and takes away the state
/// at its end. A parser that knows nothing of this is resumed at the start of its object.
public final class MarkedChunk extends ForwardingChunk {
    private final long offset;
    private final @Nullable Saved before;
    private @Nullable Saved after;

    public MarkedChunk(Chunk chunk, long offset, @Nullable Saved before) {
        super(chunk);
        this.offset = offset;
        this.before = before;
    }

    /// Where it starts among the decoded bytes of its object.
    public long offset() {
        return offset;
    }

    /// Null unless the reading starts with this chunk, in the middle of an object.
    public @Nullable Saved stateBefore() {
        return before;
    }

    public @Nullable Saved stateAfter() {
        return after;
    }

    public void leave(@Nullable Saved state) {
        after = state;
    }

    @Override
    public MarkedChunk marked() {
        return this;
    }
}
