package dev.millrace.core.state;

import java.util.function.Supplier;

/// A writer whose work a later run can take up. One thread at a time uses it.

public interface Suspendable {
    /// What a checkpoint would cost, from least to most.
    enum Cost {
        LOW,
        /// Much would have to be kept in the state, or sent off in a piece that is smaller than usual.
        HIGH,
        IMPOSSIBLE;

        public Cost and(Cost other) {
            return compareTo(other) >= 0 ? this : other;
        }
    }

    default Cost checkpointCost() {
        return Cost.IMPOSSIBLE;
    }

    /// Marks what has been written so far, and lets the writing go on at once. The result is for another thread: it
    /// waits until all that is safely staged, and then tells how to reopen the writer at the mark.
    default Supplier<Saved> checkpoint() {
        throw new UnsupportedOperationException("this writer has no checkpoints");
    }

    /// Stops what is in flight, and leaves what is staged. May follow any call.
    default void suspend() {}
}
