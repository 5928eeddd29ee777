package dev.millrace.embulk.input;

import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Meter;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.type.Schema;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/// Made-up rows. Each task is one input, and all workers share in generating it.
record RandomSource(Schema schema, List<RandomValues> columns, int tasks, long rowsPerTask) implements Source {
    @Override
    public ReadPlan plan(JobContext context) {
        context.meter().add(Meter.Count.ROWS_EXPECTED, tasks * rowsPerTask);
        return new Seeded(
                this, ThreadLocalRandom.current().nextLong(), Instant.now().getEpochSecond());
    }

    /// With the seed and the clock in the plan, a task that runs again makes the same rows.
    record Seeded(RandomSource source, long seed, long nowSeconds) implements ReadPlan {
        @Override
        public Schema schema() {
            return source.schema;
        }

        @Override
        public List<Input> inputs() {
            return IntStream.range(0, source.tasks)
                    .mapToObj(task -> new Input("random task " + task, ObjectInfo.UNKNOWN_SIZE, ""))
                    .toList();
        }

        @Override
        public Feed open(int firstInput, int endInput, JobContext context) {
            return new RandomFeed(this, firstInput, endInput, context);
        }
    }
}
