package dev.millrace.embulk.filter;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.cast.Cast;

/// Puts one value in the place of each null.
final class NullFilling implements Change.Step {
    private final Column value;
    private final Column result;
    private final ByteOutput text = new ByteOutput();

    /// @param value a column of one row
    NullFilling(Column value, DataType type) {
        this.value = value;
        this.result = Column.of(type);
    }

    @Override
    public Column apply(Column column, int rows) {
        if (!column.hasNulls()) {
            return column;
        }
        result.reset(rows);
        if (result instanceof BytesColumn spans) {
            fillSpans((BytesColumn) column, spans, rows);
        } else {
            for (int row = 0; row < rows; row++) {
                boolean missing = column.isNull(row);
                Cast.copy(missing ? value : column, missing ? 0 : row, result, row);
            }
        }
        return result;
    }

    /// A column's spans all lie in one array, so the values move to one that also holds the default.
    private void fillSpans(BytesColumn column, BytesColumn spans, int rows) {
        text.clear();
        for (int row = 0; row < rows; row++) {
            boolean missing = column.isNull(row);
            BytesColumn from = missing ? (BytesColumn) value : column;
            int at = missing ? 0 : row;
            spans.starts()[row] = text.size();
            text.write(from.data(), from.starts()[at], from.ends()[at] - from.starts()[at]);
            spans.ends()[row] = text.size();
        }
        spans.setData(text.reserve(0));
    }
}
