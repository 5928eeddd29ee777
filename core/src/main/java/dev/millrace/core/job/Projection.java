package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.List;

/// Some columns of another plan's rows, in any order and under any names.
///
/// @param columns for each field of `schema`, its index in the source
public record Projection(ReadPlan source, List<Integer> columns, Schema schema) implements ReadPlan {
    public Projection(ReadPlan source, List<Integer> columns) {
        this(
                source,
                columns,
                new Schema(columns.stream().map(source.schema()::field).toList()));
    }

    @Override
    public List<Input> inputs() {
        return source.inputs();
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        Feed feed = source.open(firstInput, endInput, context);
        return new MappedFeed(
                feed,
                () -> (batch, _) ->
                        new Batch(schema, columns.stream().map(batch::column).toArray(Column[]::new), batch.rows()));
    }
}
