package dev.millrace.formats.parse;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;

/// Zero, the empty string or the epoch: what ClickHouse puts where a column that cannot be null has no value.
public final class DefaultValues {
    private DefaultValues() {}

    public static boolean existFor(Field field) {
        boolean composite = field.declared() != null && field.declared().composite();
        return !(composite || field.type() instanceof DataType.Enumeration || field.type() instanceof DataType.Json);
    }

    public static void store(Column column, int row) {
        switch (column) {
            case LongColumn longs -> longs.values()[row] = 0;
            case DoubleColumn doubles -> doubles.values()[row] = 0;
            case Int128Column wide -> {
                wide.highs()[row] = 0;
                wide.lows()[row] = 0;
            }
            case InstantColumn instants -> {
                instants.seconds()[row] = 0;
                instants.nanos()[row] = 0;
            }
            case BytesColumn bytes -> {
                bytes.starts()[row] = 0;
                bytes.ends()[row] = 0;
            }
        }
    }
}
