package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.runtime.Stage;
import org.jspecify.annotations.Nullable;

/// The slices of some inputs, in order, shared out among workers.
public interface Feed extends AutoCloseable {
    /// Makes the cursor of one worker.
    Cursor newCursor();

    /// The stage that workers wait for when no slice is ready.
    Stage supplier();

    /// Stops reading ahead. The workers have ended by now.
    @Override
    default void close() {}

    /// One worker's hold on the feed. Each successful [#claim] is followed by one [#read].
    interface Cursor {
        /// Takes the next slice, or returns false if none is left. The cursors of a feed are called one at a time.
        boolean claim();

        /// The index in [ReadPlan#inputs] of the input that the claimed slice belongs to.
        default int input() {
            return 0;
        }

        /// The decoded size of the claimed slice; zero if the source has no bytes.
        default int bytes() {
            return 0;
        }

        /// Turns the claimed slice into rows, beside the other cursors.
        Batch read();

        /// Where the slice that was just read ends, if the job keeps a journal and reading can go on from there.
        default @Nullable Position end() {
            return null;
        }
    }
}
