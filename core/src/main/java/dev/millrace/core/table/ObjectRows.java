package dev.millrace.core.table;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.OneBatch;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// A row for each object, in one batch: its index, then its values.
record ObjectRows(List<ObjectColumn> columns, List<Input> objects) implements ReadPlan {
    @Override
    public Schema schema() {
        Set<String> taken =
                columns.stream().map(column -> column.field().name()).collect(Collectors.toSet());
        String name = "_object";
        while (taken.contains(name)) {
            name = "_" + name;
        }
        return new Schema(Stream.concat(
                        Stream.of(new Field(name, DataType.INT64, false)),
                        columns.stream().map(ObjectColumn::field))
                .toList());
    }

    @Override
    public List<Input> inputs() {
        return List.of(new Input("the list of objects", 0, ""));
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        return open(IntStream.rangeClosed(0, columns.size()).boxed().toList(), firstInput, endInput, context);
    }

    @Override
    public Feed open(List<Integer> needed, int firstInput, int endInput, JobContext context) {
        var indexes = new LongColumn();
        indexes.reset(objects.size());
        Arrays.setAll(indexes.values(), row -> row);
        Column[] values = new Column[1 + columns.size()];
        values[0] = indexes;
        for (int i = 0; i < columns.size(); i++) {
            values[i + 1] = needed.contains(i + 1)
                    ? columns.get(i).values(objects)
                    : Column.of(columns.get(i).field().type());
        }
        return new OneBatch(new Batch(schema(), values, objects.size()));
    }
}
