package dev.millrace.cli.sample;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.MappedFeed;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Ends early: when no more rows are wanted, or when filters have dropped so many that the search must stop.
record ShortRead(ReadPlan whole, AtomicInteger wanted) implements ReadPlan {
    private static final long MAX_ROWS = 1_000_000;

    @Override
    public Schema schema() {
        return whole.schema();
    }

    @Override
    public List<Input> inputs() {
        return whole.inputs();
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        return new MappedFeed(whole.open(firstInput, endInput, context), () -> new MappedFeed.Step() {
            @Override
            public boolean wantsMore() {
                return wanted.get() > 0 && context.meter().get(Meter.Count.ROWS_READ) < MAX_ROWS;
            }

            @Override
            public Batch read(Feed.Cursor cursor) {
                return cursor.read();
            }
        });
    }
}
