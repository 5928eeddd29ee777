package dev.millrace.core.job;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import java.util.List;
import java.util.stream.IntStream;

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
        return open(IntStream.range(0, columns.size()).boxed().toList(), firstInput, endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, int firstInput, int endInput, JobContext context) {
        return open(needed, Position.startOf(firstInput), endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, Position from, int endInput, JobContext context) {
        List<Integer> used =
                needed.stream().map(columns::get).distinct().sorted().toList();
        Feed feed = source.open(used, from, endInput, context);
        return new MappedFeed(
                feed,
                () -> cursor -> {
                    Batch batch = cursor.read();
                    return new Batch(schema, columns.stream().map(batch::column).toArray(Column[]::new), batch.rows());
                },
                true);
    }
}
