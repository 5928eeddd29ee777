package dev.millrace.sql.filter;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.job.Transform;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Resources;
import dev.millrace.core.type.Schema;
import dev.millrace.sql.duck.Calculator;
import dev.millrace.sql.duck.Database;
import dev.millrace.sql.query.RowPlan;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// One pass of a [RowQuery].
final class RowRun implements Transform.Run {
    private final RowPlan plan;
    private final Schema input;
    private final Schema output;
    private final Resources resources;
    private final List<Integer> carried;
    private final @Nullable Database database;
    private final Queue<Calculator> calculators = new ConcurrentLinkedQueue<>();

    RowRun(RowPlan plan, Schema input, JobContext context) {
        this.plan = plan;
        this.input = input;
        this.output = plan.schema(input);
        this.resources = context.resources();
        this.carried = plan.itemReads();
        this.database = plan.test() == null && plan.computed() == null ? null : JobDatabase.of(plan, context);
    }

    @Override
    public UnaryOperator<Batch> newOperator() {
        return new Operator();
    }

    private @Nullable Calculator calculator(RowPlan.@Nullable Step step) {
        if (step == null) {
            return null;
        }
        var calculator =
                new Calculator(requireNonNull(database), resources, step.sql(), input, step.reads(), step.result());
        calculators.add(calculator);
        return calculator;
    }

    @Override
    public void close() {
        calculators.forEach(Calculator::close);
    }

    private final class Operator implements UnaryOperator<Batch> {
        private final @Nullable Calculator test = calculator(plan.test());
        private final @Nullable Calculator values = calculator(plan.computed());
        private final Column[] keptColumns =
                input.fields().stream().map(field -> Column.of(field.type())).toArray(Column[]::new);
        private final Column[] columns = new Column[output.size()];
        private int[] keptRows = new int[0];

        @Override
        public Batch apply(Batch batch) {
            Batch rows = test == null
                    ? batch
                    : keep(batch, (LongColumn) test.apply(batch).column(0));
            Batch computed = values == null ? rows : values.apply(rows);
            for (int index = 0; index < columns.length; index++) {
                RowPlan.Item item = plan.items().get(index);
                columns[index] = (item.computed() ? computed : rows).column(item.index());
            }
            return new Batch(output, columns, rows.rows());
        }

        /// Fills only the columns that the items need.
        private Batch keep(Batch batch, LongColumn passes) {
            if (keptRows.length < batch.rows()) {
                keptRows = new int[2 * batch.rows()];
            }
            int count = select(passes.values(), batch.rows(), keptRows);
            BadRows.current().keep(keptRows, count);
            if (count == batch.rows()) {
                return batch;
            }
            for (int index : carried) {
                keptColumns[index].gather(batch.column(index), keptRows, 0, count);
            }
            return new Batch(input, keptColumns, count);
        }

        private static int select(long[] passes, int rows, int[] kept) {
            int count = 0;
            for (int row = 0; row < rows; row++) {
                kept[count] = row;
                count += (int) passes[row];
            }
            return count;
        }
    }
}
