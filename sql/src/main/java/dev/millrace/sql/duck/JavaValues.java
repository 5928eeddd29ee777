package dev.millrace.sql.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Turns a few rows into objects, of the classes that [Database#rows] lists.
final class JavaValues {
    private JavaValues() {}

    static List<List<@Nullable Object>> rows(Batch batch) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int row = 0; row < batch.rows(); row++) {
            List<@Nullable Object> values = new ArrayList<>();
            for (int index = 0; index < batch.schema().size(); index++) {
                Column column = batch.column(index);
                values.add(
                        column.isNull(row)
                                ? null
                                : value(batch.schema().field(index).type(), column, row));
            }
            rows.add(values);
        }
        return rows;
    }

    private static Object value(DataType type, Column column, int row) {
        return switch (column) {
            case LongColumn longs -> integer(type, longs.values()[row]);
            case DoubleColumn doubles -> doubles.values()[row];
            case InstantColumn instants -> Instant.ofEpochSecond(instants.seconds()[row], instants.nanos()[row]);
            case Int128Column wide ->
                type instanceof DataType.Decimal(int _, int scale)
                        ? new BigDecimal(
                                BigInteger.valueOf(wide.highs()[row])
                                        .shiftLeft(Long.SIZE)
                                        .or(unsigned(wide.lows()[row])),
                                scale)
                        : new UUID(wide.highs()[row], wide.lows()[row]);
            case BytesColumn spans -> {
                byte[] bytes = Arrays.copyOfRange(spans.data(), spans.starts()[row], spans.ends()[row]);
                yield type instanceof DataType.Binary ? bytes : new String(bytes, UTF_8);
            }
        };
    }

    private static Object integer(DataType type, long value) {
        return switch (type) {
            case DataType.Bool _ -> value != 0;
            case DataType.Date _ -> LocalDate.ofEpochDay(value);
            case DataType.Decimal(int _, int scale) -> BigDecimal.valueOf(value, scale);
            case DataType.Int(int bits, boolean signed) when bits == Long.SIZE && !signed -> unsigned(value);
            default -> value;
        };
    }

    private static BigInteger unsigned(long bits) {
        return new BigInteger(Long.toUnsignedString(bits));
    }
}
