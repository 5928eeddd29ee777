package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;

/// A plan whose batches come from a function of their number, and which notes how it is used.
final class Slices implements ReadPlan {
    static final Schema NUMBER = Schema.parse("n Int64");

    final AtomicInteger claimed = new AtomicInteger();
    final AtomicInteger open = new AtomicInteger();
    final List<List<Integer>> projections = new CopyOnWriteArrayList<>();
    final Set<Thread> readers = ConcurrentHashMap.newKeySet();
    List<Input> inputs = List.of(new Input("slices", 1000, ""));

    /// Runs within each claim, given the number of the slice.
    Consumer<Integer> onClaim = _ -> {};

    private final Schema schema;
    private final int count;
    private final IntFunction<Batch> maker;

    Slices(Schema schema, int count, IntFunction<Batch> maker) {
        this.schema = schema;
        this.count = count;
        this.maker = maker;
    }

    /// The numbers from 0 on, in slices of `rows`.
    static Slices numbers(int count, int rows) {
        return new Slices(NUMBER, count, slice -> numbersFrom((long) slice * rows, rows));
    }

    static Batch numbersFrom(long first, int rows) {
        var batch = new Batch(NUMBER);
        batch.reset(rows);
        Arrays.setAll(((LongColumn) batch.column(0)).values(), row -> first + row);
        return batch;
    }

    /// Gives `reader` each batch of the source, in order.
    static void read(Source source, JobContext context, Consumer<Batch> reader) {
        ReadPlan plan = source.plan(context);
        try (Feed feed = plan.open(0, plan.inputs().size(), context)) {
            Feed.Cursor cursor = feed.newCursor();
            while (cursor.claim()) {
                reader.accept(cursor.read());
            }
        }
    }

    static List<List<Object>> rows(Source source, JobContext context) {
        List<List<Object>> rows = new ArrayList<>();
        read(source, context, batch -> rows.addAll(JavaValues.rows(batch)));
        return rows;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public List<Input> inputs() {
        return inputs;
    }

    @Override
    public ReadPlan project(List<Integer> columns) {
        projections.add(columns);
        return ReadPlan.super.project(columns);
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        open.incrementAndGet();
        var next = new AtomicInteger();
        return new Feed() {
            @Override
            public Cursor newCursor() {
                return new SliceCursor(next);
            }

            @Override
            public Stage supplier() {
                return Stage.READ;
            }

            @Override
            public void close() {
                open.decrementAndGet();
            }
        };
    }

    private final class SliceCursor implements Feed.Cursor {
        private final AtomicInteger next;
        private int slice;

        SliceCursor(AtomicInteger next) {
            this.next = next;
        }

        @Override
        public boolean claim() {
            slice = next.getAndIncrement();
            claimed.incrementAndGet();
            onClaim.accept(slice);
            return slice < count;
        }

        @Override
        public Batch read() {
            readers.add(Thread.currentThread());
            return maker.apply(slice);
        }
    }
}
