package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.runtime.Stage;
import java.util.function.Supplier;

/// A feed whose batches pass through a step on the worker that has read them.
public record MappedFeed(Feed source, Supplier<Step> newStep) implements Feed {
    /// One worker's step.
    public interface Step {
        /// @param input the index of the input that the batch came from
        Batch apply(Batch batch, int input);
    }

    @Override
    public Cursor newCursor() {
        Cursor cursor = source.newCursor();
        Step step = newStep.get();
        return new Cursor() {
            @Override
            public boolean claim() {
                return cursor.claim();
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
            public Batch read() {
                return step.apply(cursor.read(), cursor.input());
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
