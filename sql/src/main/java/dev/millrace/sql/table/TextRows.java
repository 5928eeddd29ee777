package dev.millrace.sql.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.Input;
import dev.millrace.core.job.OneBatch;
import dev.millrace.core.job.ReadPlan;
import dev.millrace.core.job.Source;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.type.SqlType;
import java.util.List;

/// A few rows of strings, such as the answer to `SHOW`.
public record TextRows(List<String> names, List<List<String>> rows) implements Source, ReadPlan {
    /// One column.
    public static TextRows of(String name, List<String> values) {
        return new TextRows(List.of(name), values.stream().map(List::of).toList());
    }

    @Override
    public ReadPlan plan(JobContext context) {
        return this;
    }

    @Override
    public Schema schema() {
        return new Schema(names.stream().map(SqlType.STRING::field).toList());
    }

    @Override
    public List<Input> inputs() {
        return List.of(new Input("the catalog", -1, ""));
    }

    @Override
    public Feed open(int firstInput, int endInput, JobContext context) {
        return new OneBatch(batch());
    }

    private Batch batch() {
        var batch = new Batch(schema());
        batch.reset(rows.size());
        for (int index = 0; index < names.size(); index++) {
            var column = (BytesColumn) batch.column(index);
            var text = new ByteOutput();
            for (int row = 0; row < rows.size(); row++) {
                column.starts()[row] = text.size();
                text.write(rows.get(row).get(index).getBytes(UTF_8));
                column.ends()[row] = text.size();
            }
            column.setData(text.reserve(0));
        }
        return batch;
    }
}
