package dev.millrace.core.table;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.job.Feed;
import dev.millrace.core.job.MappedFeed;
import dev.millrace.core.job.Relay;
import dev.millrace.core.type.Schema;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Adds the virtual columns to the batches of a file source.
final class VirtualColumns implements Supplier<MappedFeed.Step> {
    private final Schema schema;
    private final Map<Integer, Column> valuesByObject;
    private final @Nullable Relay rowCounts;
    private int lastInput = -1;

    /// @param valuesByObject for each per-object column that is needed, a row for each input
    /// @param numbered whether to fill the last column with the rows' positions
    VirtualColumns(Schema schema, Map<Integer, Column> valuesByObject, boolean numbered) {
        this.schema = schema;
        this.valuesByObject = valuesByObject;
        this.rowCounts = numbered ? new Relay() : null;
    }

    @Override
    public MappedFeed.Step get() {
        return new Filler();
    }

    private final class Filler implements MappedFeed.Step {
        private final Column[] columns =
                schema.fields().stream().map(field -> Column.of(field.type())).toArray(Column[]::new);
        private int[] objectOfRow = new int[0];
        private Relay.@Nullable Leg rowsBefore;

        @Override
        public void claimed(int input) {
            if (rowCounts != null) {
                rowsBefore = input == lastInput ? rowCounts.next() : rowCounts.restart();
                lastInput = input;
            }
        }

        @Override
        public Batch read(Feed.Cursor cursor) {
            Relay.Leg leg = rowsBefore;
            Batch own = leg == null ? cursor.read() : leg.run(() -> number(cursor.read(), leg));
            for (int column = 0; column < own.schema().size(); column++) {
                columns[column] = own.column(column);
            }
            if (!valuesByObject.isEmpty()) {
                objectOfRow = objectOfRow.length < own.rows() ? new int[2 * own.rows()] : objectOfRow;
                Arrays.fill(objectOfRow, 0, own.rows(), cursor.input());
                valuesByObject.forEach((column, values) -> columns[column].gather(values, objectOfRow, 0, own.rows()));
            }
            return new Batch(schema, columns, own.rows());
        }

        private Batch number(Batch own, Relay.Leg leg) {
            long first = leg.take();
            leg.give(first + own.rows());
            var numbers = (LongColumn) columns[columns.length - 1];
            numbers.reset(own.rows());
            for (int row = 0; row < own.rows(); row++) {
                numbers.values()[row] = first + row;
            }
            return own;
        }
    }
}
