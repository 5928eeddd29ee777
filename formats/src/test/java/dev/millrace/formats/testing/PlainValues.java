package dev.millrace.formats.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/// Converts between batches and rows of plain values that compare with `equals`: `Boolean`, `Long` (UInt64 as its
/// bits), `Double`, `BigDecimal`, `String`, `ByteBuffer`, `LocalDate`, `Instant`, `LocalTime`, `UUID` and null.
public final class PlainValues {
    private PlainValues() {}

    public static List<List<Object>> rows(Batch batch) {
        return IntStream.range(0, batch.rows())
                .mapToObj(row -> IntStream.range(0, batch.schema().size())
                        .mapToObj(index -> get(batch.schema().field(index).type(), batch.column(index), row))
                        .toList())
                .toList();
    }

    public static Batch batch(Schema schema, List<? extends List<?>> rows) {
        var batch = new Batch(schema);
        batch.reset(rows.size());
        for (int index = 0; index < schema.size(); index++) {
            var bytes = new ByteOutput();
            for (int row = 0; row < rows.size(); row++) {
                set(batch.column(index), row, rows.get(row).get(index), bytes);
            }
        }
        return batch;
    }

    private static Object get(DataType type, Column column, int row) {
        return column.isNull(row)
                ? null
                : switch (column) {
                    case LongColumn longs -> ofLong(type, longs.values()[row]);
                    case DoubleColumn doubles -> doubles.values()[row];
                    case InstantColumn times -> Instant.ofEpochSecond(times.seconds()[row], times.nanos()[row]);
                    case Int128Column wide -> ofHalves(type, wide.highs()[row], wide.lows()[row]);
                    case BytesColumn spans -> {
                        byte[] bytes = Arrays.copyOfRange(spans.data(), spans.starts()[row], spans.ends()[row]);
                        yield type instanceof DataType.Binary ? ByteBuffer.wrap(bytes) : new String(bytes, UTF_8);
                    }
                };
    }

    private static Object ofLong(DataType type, long value) {
        return switch (type) {
            case DataType.Bool _ -> value != 0;
            case DataType.Date _ -> LocalDate.ofEpochDay(value);
            case DataType.Time _ -> LocalTime.ofNanoOfDay(value);
            case DataType.Decimal decimal -> BigDecimal.valueOf(value, decimal.scale());
            default -> value;
        };
    }

    private static Object ofHalves(DataType type, long high, long low) {
        byte[] bits = ByteBuffer.allocate(16).putLong(high).putLong(low).array();
        return type instanceof DataType.Decimal decimal
                ? new BigDecimal(new BigInteger(bits), decimal.scale())
                : new UUID(high, low);
    }

    private static void set(Column column, int row, Object value, ByteOutput bytes) {
        if (value == null) {
            column.setNull(row);
            return;
        }
        switch (column) {
            case LongColumn longs -> longs.values()[row] = toLong(value);
            case DoubleColumn doubles -> doubles.values()[row] = (Double) value;
            case InstantColumn times -> {
                times.seconds()[row] = ((Instant) value).getEpochSecond();
                times.nanos()[row] = ((Instant) value).getNano();
            }
            case Int128Column wide -> {
                wide.highs()[row] = value instanceof UUID id
                        ? id.getMostSignificantBits()
                        : ((BigDecimal) value).unscaledValue().shiftRight(64).longValue();
                wide.lows()[row] = toLong(value);
            }
            case BytesColumn spans -> {
                spans.starts()[row] = bytes.size();
                bytes.write(value instanceof ByteBuffer raw ? raw.array() : ((String) value).getBytes(UTF_8));
                spans.ends()[row] = bytes.size();
                spans.setData(bytes.array());
            }
        }
    }

    private static long toLong(Object value) {
        return switch (value) {
            case Boolean truth -> truth ? 1 : 0;
            case LocalDate date -> date.toEpochDay();
            case LocalTime time -> time.toNanoOfDay();
            case BigDecimal decimal -> decimal.unscaledValue().longValue();
            case UUID id -> id.getLeastSignificantBits();
            default -> ((Number) value).longValue();
        };
    }
}
