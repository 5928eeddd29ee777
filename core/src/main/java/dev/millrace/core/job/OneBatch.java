package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.runtime.Stage;

/// A feed of a few rows that are in memory already. It is its own cursor, since only one claim succeeds.
public final class OneBatch implements Feed, Feed.Cursor {
    private final Batch batch;
    private boolean claimed;

    public OneBatch(Batch batch) {
        this.batch = batch;
    }

    @Override
    public Cursor newCursor() {
        return this;
    }

    @Override
    public Stage supplier() {
        return Stage.PLAN;
    }

    @Override
    public boolean claim() {
        boolean first = !claimed;
        claimed = true;
        return first;
    }

    @Override
    public Batch read() {
        return batch;
    }
}
