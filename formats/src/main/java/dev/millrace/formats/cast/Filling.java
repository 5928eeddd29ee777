package dev.millrace.formats.cast;

import dev.millrace.core.batch.Column;
import dev.millrace.formats.value.BadValue;

/// The step that fills a column of its own, value by value.
record Filling(Column values, Cast.Mapper mapper) implements Cast.Step {
    @Override
    public Column apply(Column column, int rows, Cast.Failures failures) {
        values.resetLike(column, rows);
        for (int row = 0; row < rows; row++) {
            if (!column.isNull(row)) {
                try {
                    mapper.convert(column, values, row);
                } catch (BadValue fault) {
                    failures.accept(row, fault);
                    values.setNull(row);
                }
            }
        }
        return values;
    }
}
