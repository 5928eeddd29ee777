package dev.millrace.embulk.filter;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.reject.BadRows;
import dev.millrace.core.reject.Tolerance;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.json.write.NdjsonOutput;
import dev.millrace.formats.print.ValueStyle;
import dev.millrace.formats.value.BadValue;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/// One worker's use of a [Reshaping]. A row with a value that a change refuses is a bad row of the job.
final class Reshaper implements UnaryOperator<Batch> {
    private final Schema schema;
    private final List<Reshaping.Output> outputs;
    private final List<Change.Step> steps;
    private final Column[] columns;
    private final BitSet refused = new BitSet();
    private final Batch kept;
    private Batch given;

    Reshaper(List<Reshaping.Output> outputs, Schema input, Schema schema, JobContext context) {
        this.schema = schema;
        this.outputs = outputs;
        this.columns = new Column[outputs.size()];
        this.kept = new Batch(schema);
        this.given = new Batch(input);
        this.steps = outputs.stream().map(output -> start(output, context)).toList();
    }

    private Change.Step start(Reshaping.Output output, JobContext context) {
        return output.changes().stream()
                .map(change -> change.start(context, (row, fault) -> refuse(row, output.source(), fault)))
                .reduce((first, next) -> (column, rows) -> next.apply(first.apply(column, rows), rows))
                .orElse((column, _) -> column);
    }

    private void refuse(int row, int column, BadValue fault) {
        String name = given.schema().field(column).name();
        BadRows.current()
                .reject(row, column + 1, name, fault.problem(), fault.remedy(), Tolerance.NONE, () -> json(row));
        refused.set(row);
    }

    private byte[] json(int row) {
        var one = new Batch(given.schema());
        one.reset(1);
        for (int index = 0; index < one.schema().size(); index++) {
            one.column(index).gather(given.column(index), new int[] {row}, 0, 1);
        }
        var out = new ByteOutput();
        new NdjsonOutput("\n", Set.of(), false, ValueStyle.STANDARD)
                .newFormatter(one.schema())
                .format(one, out);
        return out.toByteArray();
    }

    @Override
    public Batch apply(Batch batch) {
        given = batch;
        refused.clear();
        for (int index = 0; index < columns.length; index++) {
            columns[index] =
                    steps.get(index).apply(batch.column(outputs.get(index).source()), batch.rows());
        }
        return refused.isEmpty() ? new Batch(schema, columns, batch.rows()) : withoutRefused(batch.rows());
    }

    private Batch withoutRefused(int rows) {
        refused.flip(0, rows);
        int[] good = refused.stream().toArray();
        BadRows.current().keep(good, good.length);
        kept.reset(good.length);
        for (int index = 0; index < columns.length; index++) {
            kept.column(index).gather(columns[index], good, 0, good.length);
        }
        return kept;
    }
}
