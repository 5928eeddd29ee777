package dev.millrace.sql.duck;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import java.time.LocalDate;

/// Holds a result to the schema that was promised for it, which sinks trust.
final class ResultCheck {
    private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final long SECONDS_PER_DAY = 86_400;

    private ResultCheck() {}

    /// A difference is a fault of the translation.
    static void types(Schema expected, Schema found) {
        if (expected.size() != found.size()) {
            throw new IllegalStateException("the query has " + found.size() + " columns, not " + expected.size());
        }
        for (int index = 0; index < expected.size(); index++) {
            Field field = expected.field(index);
            String name = DuckTypes.name(found.field(index).type());
            if (!name.equals(DuckTypes.name(field.type()))) {
                throw new IllegalStateException("column " + Messages.quote(field.name()) + " is " + name + ", not "
                        + DuckTypes.name(field.type()));
            }
        }
    }

    static void values(Batch batch) {
        for (int index = 0; index < batch.schema().size(); index++) {
            Field field = batch.schema().field(index);
            Column column = batch.column(index);
            if (column.hasNulls() && !field.nullable()) {
                throw new IllegalStateException(
                        "column " + Messages.quote(field.name()) + " has a NULL, but is " + field.typeName());
            }
            boolean inRange = switch (field.type()) {
                case DataType.Date _ ->
                    within(((LongColumn) column).values(), column, batch.rows(), FIRST_DAY, LAST_DAY);
                // The years are those of the column's zone, which is less than a day from UTC.
                case DataType.DateTime _ ->
                    within(
                            ((InstantColumn) column).seconds(),
                            column,
                            batch.rows(),
                            (FIRST_DAY - 1) * SECONDS_PER_DAY,
                            (LAST_DAY + 2) * SECONDS_PER_DAY);
                default -> true;
            };
            if (!inRange) {
                throw new JobException(
                        "column " + Messages.quote(field.name()) + " has a date outside the years 0 to 9999");
            }
        }
    }

    private static boolean within(long[] values, Column column, int rows, long first, long last) {
        for (int row = 0; row < rows; row++) {
            if ((values[row] < first || values[row] > last) && !column.isNull(row)) {
                return false;
            }
        }
        return true;
    }
}
