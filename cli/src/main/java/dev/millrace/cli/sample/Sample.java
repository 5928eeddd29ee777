package dev.millrace.cli.sample;

import dev.millrace.core.engine.Engine;
import dev.millrace.core.job.Job;
import dev.millrace.core.job.NullSink;
import dev.millrace.core.job.Plan;
import dev.millrace.core.job.Sink;
import dev.millrace.core.job.Transform;
import dev.millrace.core.job.WritePlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/// A planned job, of which only the first rows are read. Nothing is committed, not even the rows that it rejects.
public final class Sample {
    private static final int SLICE_BYTES = 32 << 10;

    private final Plan plan;
    private final JobContext context;

    /// @param context made with [#resources]
    public Sample(Job job, JobContext context) {
        this.plan = Engine.plan(job, context);
        this.context = context;
    }

    public static Resources resources() {
        return Resources.defaults().withThreads(1).withSliceBytes(SLICE_BYTES);
    }

    public Plan plan() {
        return plan;
    }

    /// The columns that reach the sink.
    public Schema schema() {
        return Transform.schemaAfter(plan.transforms(), plan.read().schema());
    }

    /// Gives the rows to a sink that needs no commit, in place of the job's own. Returns how many there were.
    public int show(int rows, Function<Field, String> label, Sink display) {
        var labelled = new Schema(schema().fields().stream()
                .map(field -> new Field(label.apply(field), field.type(), field.nullable()))
                .toList());
        return run(rows, labelled, List.of(), display);
    }

    /// Encodes the rows for the job's sink, which refuses what does not fit, and drops them. Returns how many there
    /// were.
    public int rehearse(int rows) {
        return run(rows, schema(), List.of(new Encoding(plan.write())), new NullSink());
    }

    private int run(int rows, Schema labelled, List<Transform> last, Sink sink) {
        var wanted = new AtomicInteger(rows);
        List<Transform> steps = Stream.of(plan.transforms(), List.<Transform>of(new Head(labelled, wanted)), last)
                .flatMap(List::stream)
                .toList();
        WritePlan write = sink.plan(labelled, plan.read().inputs(), context);
        var _ = Engine.stage(new Plan(new ShortRead(plan.read(), wanted), steps, write), write.tasks(), context);
        return rows - wanted.get();
    }
}
