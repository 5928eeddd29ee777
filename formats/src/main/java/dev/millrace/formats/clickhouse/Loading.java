package dev.millrace.formats.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.Int128Column;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.cast.StoredNumbers;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.PowersOfTen;
import dev.millrace.formats.value.StoredDecimals;
import java.util.HashMap;
import java.util.Map;

/// Collects the stored values of one column, for one thread, and converts them exactly to a field's type.
final class Loading {

    private final WireType type;
    private final Field field;
    private final Column stored;
    private final ColumnCast decoding;
    private final ColumnCast conversion;

    Loading(WireType type, Field field) {
        this.type = type;
        this.field = field;
        boolean raw = field.type() instanceof DataType.Binary && isString(type);
        Cast decode = raw ? Cast.from(DataType.BINARY) : decode(type);
        this.stored = Column.of(decode.source());
        this.decoding = new ColumnCast(field.name(), type.name(), decode, null);
        this.conversion = new ColumnCast(
                field.name(), field.typeName(), Cast.from(decode.type()).to(field.type()), null);
    }

    /// @param data where all the values will come from
    void reset(int rows, byte[] data) {
        stored.reset(rows);
        if (stored instanceof BytesColumn strings) {
            strings.setData(data);
        }
    }

    void setNull(int row) {
        stored.setNull(row);
    }

    /// Reads the values of the rows from `from` up to `to`.
    void read(Unpacking in, int from, int to) {
        if (type.layout() == WireType.Layout.STRING) {
            var strings = (BytesColumn) stored;
            for (int row = from; row < to; row++) {
                strings.starts()[row] = in.take(in.varint());
                strings.ends()[row] = in.position();
            }
            return;
        }
        int at = in.take((long) (to - from) * type.width());
        if (stored instanceof LongColumn longs) {
            integers(in.data(), at, longs.values(), from, to);
        } else {
            for (int row = from; row < to; row++, at += type.width()) {
                other(in.data(), at, row);
            }
        }
    }

    private void integers(byte[] data, int start, long[] values, int from, int to) {
        int width = type.width();
        int spare = Long.SIZE - Byte.SIZE * width;
        long mask = type.range().min() < 0 ? -1L : -1L >>> spare;
        for (int row = from, at = start; row < to; row++, at += width) {
            values[row] = ((Words.getLong(data, at) << spare) >> spare) & mask;
        }
    }

    private void other(byte[] data, int at, int row) {
        if (stored instanceof DoubleColumn doubles) {
            doubles.values()[row] = type.width() == Float.BYTES
                    ? Float.intBitsToFloat(Words.getInt(data, at))
                    : Double.longBitsToDouble(Words.getLong(data, at));
        } else if (stored instanceof Int128Column wide) {
            int high = type.layout() == WireType.Layout.UUID ? 0 : Long.BYTES;
            wide.highs()[row] = Words.getLong(data, at + high);
            wide.lows()[row] = Words.getLong(data, at + Long.BYTES - high);
        } else if (stored instanceof BytesColumn fixed) {
            int end = at + type.width();
            while (!(field.type() instanceof DataType.Binary) && end > at && data[end - 1] == 0) {
                end--;
            }
            fixed.starts()[row] = at;
            fixed.ends()[row] = end;
        }
    }

    /// The result is valid until the next [#reset].
    Column finish(int rows) {
        if (!field.nullable()) {
            Storing.requireNoNulls(stored, rows, field.name(), field.typeName());
        }
        return conversion.apply(decoding.apply(stored, rows), rows);
    }

    private static boolean isString(WireType type) {
        return type.layout() == WireType.Layout.STRING || type.layout() == WireType.Layout.FIXED_STRING;
    }

    private static Cast decode(WireType type) {
        DataType values = type.values();
        if (isString(type)) {
            return Cast.from(DataType.BINARY)
                    .to(DataType.STRING, "declare it as Binary")
                    .as(values);
        }
        Cast numbers = Cast.from(DataType.INT64);
        return switch (values) {
            case DataType.Bool _ -> numbers.to(values);
            case DataType.Enumeration names -> named(numbers, names);
            case DataType.Date _ -> StoredNumbers.dates();
            case DataType.DateTime instants -> StoredNumbers.instants(instants);
            case DataType.Time times -> StoredNumbers.times(times);
            case DataType.Decimal decimal
            when decimal.fitsLong() -> {
                long largest = PowersOfTen.of(decimal.precision()) - 1;
                yield StoredNumbers.within(-largest, largest, "is stored, which is out of range")
                        .as(values);
            }
            case DataType.Decimal decimal -> wideDecimals(decimal);
            default -> Cast.from(values);
        };
    }

    /// ClickHouse's arithmetic can leave more digits in a column than its type has.
    private static Cast wideDecimals(DataType.Decimal type) {
        var decimals = new StoredDecimals(type);
        return Cast.from(type).checked((column, row) -> {
            if (!decimals.fits(((Int128Column) column).highs()[row], ((Int128Column) column).lows()[row])) {
                throw new JobException("a value has more digits than its " + type);
            }
        });
    }

    private static Cast named(Cast numbers, DataType.Enumeration type) {
        Map<Long, byte[]> names = new HashMap<>();
        type.members().forEach((name, number) -> names.put((long) number, name.getBytes(UTF_8)));
        return numbers.spelled(type, (column, row, out) -> {
            byte[] name = names.get(Storing.longs(column)[row]);
            if (name == null) {
                throw new BadValue("is the number of no member", null);
            }
            out.write(name);
        });
    }
}
