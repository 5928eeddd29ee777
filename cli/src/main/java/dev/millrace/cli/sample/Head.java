package dev.millrace.cli.sample;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.job.Transform;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/// Keeps the first rows. They are the first of the input only if the job has one worker.
///
/// @param labelled the columns under the names that they are to have
/// @param wanted how many more rows to keep
record Head(Schema labelled, AtomicInteger wanted) implements Transform {
    @Override
    public Schema schema(Schema input) {
        return labelled;
    }

    @Override
    public Run start(Schema input, JobContext context) {
        return () -> batch -> {
            int rows = Math.min(batch.rows(), wanted.getAndUpdate(left -> Math.max(0, left - batch.rows())));
            Column[] columns =
                    IntStream.range(0, input.size()).mapToObj(batch::column).toArray(Column[]::new);
            return new Batch(labelled, columns, rows);
        };
    }
}
