package dev.millrace.core.batch;

import dev.millrace.core.type.Schema;
import java.util.Arrays;

/// Some rows of a table. A batch belongs to one worker, which fills it again for its next slice: keep nothing of it.
public final class Batch {
    private final Schema schema;
    private final Column[] columns;
    private int rows;

    public Batch(Schema schema) {
        this.schema = schema;
        this.columns = new Column[schema.size()];
        Arrays.setAll(columns, index -> Column.of(schema.field(index).type()));
    }

    /// A view of columns that are filled already, one for each field. It copies no value.
    public Batch(Schema schema, Column[] columns, int rows) {
        this.schema = schema;
        this.columns = columns.clone();
        this.rows = rows;
    }

    public Schema schema() {
        return schema;
    }

    public int rows() {
        return rows;
    }

    public Column column(int index) {
        return columns[index];
    }

    /// Closes up the batch around some of its rows, given in rising order. The columns must be its own.
    public void remove(int[] removed) {
        for (Column column : columns) {
            column.remove(removed, rows);
        }
        rows -= removed.length;
    }

    /// Makes room for exactly `rowCount` rows, none of them null, which the caller must then fill.
    public void reset(int rowCount) {
        rows = rowCount;
        for (Column column : columns) {
            column.reset(rowCount);
        }
    }
}
