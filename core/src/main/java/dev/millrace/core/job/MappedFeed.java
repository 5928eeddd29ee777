package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.runtime.Stage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A feed whose batches pass through a step on the worker that has read them.
///
/// @param resumable whether the steps can start at any slice, as they cannot if they count rows
public record MappedFeed(Feed source, Supplier<Step> newStep, boolean resumable) implements Feed {
    public MappedFeed(Feed source, Supplier<Step> newStep) {
        this(source, newStep, false);
    }

    /// One worker's step.
    public interface Step {
        /// Asked before each slice; the feed ends at the first refusal.
        default boolean wantsMore() {
            return true;
        }

        /// Called for each slice in input order, one call at a time.
        default void claimed(int input) {}

        /// Reads the cursor's claimed slice, and returns what becomes of it.
        Batch read(Cursor cursor);
    }

    @Override
    public Cursor newCursor() {
        Cursor cursor = source.newCursor();
        Step step = newStep.get();
        return new Cursor() {
            @Override
            public boolean claim() {
                boolean found = step.wantsMore() && cursor.claim();
                if (found) {
                    step.claimed(cursor.input());
                }
                return found;
            }

            @Override
            public int input() {
                return cursor.input();
            }

            @Override
            public int bytes() {
                return cursor.bytes();
            }

            @Override
            public @Nullable Position end() {
                return resumable ? cursor.end() : null;
            }

            @Override
            public Batch read() {
                return step.read(cursor);
            }
        };
    }

    @Override
    public Stage supplier() {
        return source.supplier();
    }

    @Override
    public void close() {
        source.close();
    }
}
