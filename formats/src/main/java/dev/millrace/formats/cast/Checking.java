package dev.millrace.formats.cast;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;

/// The step that holds values to a rule. It copies a column only to make some of them null.
final class Checking implements Cast.Step {
    private final Cast.Rule rule;
    private final Filling sifting;

    Checking(DataType type, Cast.Rule rule) {
        this.rule = rule;
        this.sifting = new Filling(Column.of(type), (from, to, row) -> {
            rule.check(from, row);
            copy(from, to, row);
        });
    }

    @Override
    public Column apply(Column column, int rows, Cast.Failures failures) {
        try {
            for (int row = 0; row < rows; row++) {
                if (!column.isNull(row)) {
                    rule.check(column, row);
                }
            }
            return column;
        } catch (BadValue _) {
            return sifting.apply(column, rows, failures);
        }
    }

    private static void copy(Column from, Column to, int row) {
        switch (to) {
            case LongColumn longs -> longs.values()[row] = ((LongColumn) from).values()[row];
            case DoubleColumn doubles -> doubles.values()[row] = ((DoubleColumn) from).values()[row];
            case Int128Column wide -> {
                wide.highs()[row] = ((Int128Column) from).highs()[row];
                wide.lows()[row] = ((Int128Column) from).lows()[row];
            }
            case InstantColumn instants -> {
                instants.seconds()[row] = ((InstantColumn) from).seconds()[row];
                instants.nanos()[row] = ((InstantColumn) from).nanos()[row];
            }
            case BytesColumn spans -> {
                spans.setData(((BytesColumn) from).data());
                spans.starts()[row] = ((BytesColumn) from).starts()[row];
                spans.ends()[row] = ((BytesColumn) from).ends()[row];
            }
        }
    }
}
