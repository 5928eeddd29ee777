package dev.millrace.formats.cast;

import dev.millrace.core.batch.Column;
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
            Cast.copy(from, row, to, row);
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
}
