package dev.millrace.formats.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.file.ValueRange;
import dev.millrace.core.type.DataType;
import java.util.List;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// Tells from the least and greatest values that a row group records whether it can hold a row that matters.
final class Extremes {
    private Extremes() {}

    /// False wherever the statistics are missing, old, contradictory or of a type whose order is not plain.
    static boolean ruleOut(ValueRange range, BoundColumn column, RowGroup group) {
        List<ColumnChunk> chunks = requireNonNull(group.getColumns());
        ColumnMetaData chunk = chunks.get(column.chunk()).getMeta_data();
        Statistics statistics = chunk == null ? null : chunk.getStatistics();
        if (statistics == null || !isComparable(column)) {
            return false;
        }
        OptionalLong min = number(statistics.getMin_value(), column);
        OptionalLong max = number(statistics.getMax_value(), column);
        return min.isPresent()
                && max.isPresent()
                && min.getAsLong() <= max.getAsLong()
                && (max.getAsLong() < range.min() || min.getAsLong() > range.max());
    }

    /// Whether the range counts the same units as the file does.
    private static boolean isComparable(BoundColumn column) {
        DataType type = column.type();
        return column.physical().isInteger()
                && !column.isShifted()
                && type.getClass() == column.field().type().getClass()
                && (type instanceof DataType.Int || type instanceof DataType.Date || type instanceof DataType.DateTime);
    }

    private static OptionalLong number(byte @Nullable [] stored, BoundColumn column) {
        if (stored == null || stored.length != column.physical().width()) {
            return OptionalLong.empty();
        }
        Column value = Column.of(column.type());
        value.reset(1);
        try {
            column.reader().read(Values.fixed(stored, 0, stored.length), 0, 1, value, 0);
        } catch (Flaw _) {
            return OptionalLong.empty();
        }
        long number =
                value instanceof InstantColumn instants ? instants.seconds()[0] : ((LongColumn) value).values()[0];
        boolean beyondLong = number < 0 && column.type() instanceof DataType.Int integer && !integer.signed();
        return beyondLong ? OptionalLong.empty() : OptionalLong.of(number);
    }
}
