package dev.millrace.core.engine;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.Position;
import dev.millrace.core.job.Transform;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.Rejects;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.type.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Carries each slice through reading, transforming and encoding on one worker, so that it stays in that core's cache.
final class Pipeline implements OrderedStage.Worker<Pipeline.Encoded> {
    /// A slice on its way to the task's writer.
    static final class Encoded {
        private final ByteOutput bytes = new ByteOutput();
        private BadRows badRows = new BadRows();
        private int input;
        private int rowsRead;
        private int rowsKept;
        private @Nullable Position end;
    }

    private final List<Input> inputs;
    private final Feed.Cursor cursor;
    private final List<UnaryOperator<Batch>> operators;
    private final WritePlan.Encoder encoder;
    private final Rejects rejects;
    private final JobContext context;

    private Pipeline(Plan plan, Feed feed, List<Transform.Run> transforms, JobContext context) {
        this.inputs = plan.read().inputs();
        this.cursor = feed.newCursor();
        this.operators = transforms.stream().map(Transform.Run::newOperator).toList();
        this.encoder = plan.write().newEncoder(context);
        this.rejects = Rejects.of(context);
        this.context = context;
    }

    /// Closes the feed.
    static void run(
            Plan plan, Feed source, TaskWriters writers, @Nullable Checkpoints checkpoints, JobContext context) {
        List<Transform.Run> transforms = new ArrayList<>();
        try (Feed feed = source) {
            Schema schema = plan.read().schema();
            for (Transform transform : plan.transforms()) {
                transforms.add(transform.start(schema, context));
                schema = transform.schema(schema);
            }
            new OrderedStage<>(
                            Encoded::new,
                            slice -> write(slice, writers, checkpoints, context),
                            feed.supplier(),
                            context)
                    .run(() -> new Pipeline(plan, feed, transforms, context));
        } finally {
            transforms.forEach(Transform.Run::close);
        }
    }

    private static void write(
            Encoded slice, TaskWriters writers, @Nullable Checkpoints checkpoints, JobContext context) {
        Meter meter = context.meter();
        try (var _ = meter.busy(Stage.WRITE)) {
            // The tasks before this slice's end first, so that what each has staged and skipped belongs together.
            WritePlan.TaskWriter writer = writers.writerFor(slice.input);
            if (checkpoints != null) {
                checkpoints.before(slice.input);
            }
            Rejects.of(context).admit(slice.badRows);
            if (slice.rowsKept > 0) {
                writer.write(slice.bytes, slice.rowsKept);
            }
            meter.add(Meter.Count.ROWS_READ, slice.rowsRead);
            meter.add(Meter.Count.ROWS_FILTERED, slice.rowsRead - slice.rowsKept);
            meter.add(Meter.Count.ROWS_WRITTEN, slice.rowsKept);
            if (checkpoints != null) {
                checkpoints.after(slice.end);
            }
        }
    }

    @Override
    public boolean claim() {
        return cursor.claim();
    }

    @Override
    public void process(long sequence, Encoded slice) {
        long startNanos = System.nanoTime();
        slice.badRows = rejects.newSlice();
        Batch batch = slice.badRows.read(cursor::read);
        slice.input = cursor.input();
        slice.end = cursor.end();
        slice.rowsRead = batch.rows();
        for (UnaryOperator<Batch> operator : operators) {
            try (var _ = context.meter().busy(Stage.TRANSFORM)) {
                batch = slice.badRows.transform(inputs.get(slice.input).name(), operator, batch);
            }
        }
        slice.rowsRead -= slice.badRows.rejectedByTransforms(); // Rejects counts those.
        slice.rowsKept = batch.rows();
        slice.bytes.clear();
        if (batch.rows() > 0) {
            encoder.encode(batch, slice.bytes);
        }
        if (context.log().isEnabled(Log.Level.TRACE)) {
            String message = String.format(
                    Locale.ROOT,
                    "Segment %d of %s: %d bytes, %d rows, %.3f ms",
                    sequence,
                    inputs.get(slice.input).name(),
                    cursor.bytes(),
                    slice.rowsRead,
                    (System.nanoTime() - startNanos) / 1e6);
            context.log().log(Log.Level.TRACE, message);
        }
    }

    @Override
    public void close() {
        encoder.close();
    }
}
