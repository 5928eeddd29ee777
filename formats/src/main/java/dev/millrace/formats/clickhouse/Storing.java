package dev.millrace.formats.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.cast.StoredNumbers;
import dev.millrace.formats.value.BadValue;
import dev.millrace.formats.value.PowersOfTen;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Converts a column exactly to what its [WireType] stores, for one thread: dates, times and Enums become numbers.
final class Storing {

    private final WireColumn target;
    private final ColumnCast cast;

    private Storing(Field source, WireColumn target) {
        this.target = target;
        try {
            this.cast = new ColumnCast(target.name(), target.type().name(), cast(source.type(), target.type()), null);
        } catch (UsageException e) {
            throw new UsageException("column " + Messages.quote(target.name()) + ": " + e.getMessage(), e);
        }
    }

    /// One for each column. Throws a `UsageException` if no value of some column could be converted.
    static List<Storing> each(Schema schema, List<WireColumn> targets) {
        return IntStream.range(0, targets.size())
                .mapToObj(index -> new Storing(schema.field(index), targets.get(index)))
                .toList();
    }

    /// The result is valid until the next call.
    Column apply(Column column, int rows) {
        if (!target.type().nullable()) {
            requireNoNulls(column, rows, target.name(), target.type().name());
        }
        return cast.apply(column, rows);
    }

    static void requireNoNulls(Column column, int rows, String name, String type) {
        if (column.hasNulls() && IntStream.range(0, rows).anyMatch(column::isNull)) {
            throw new JobException("cannot convert column " + Messages.quote(name) + " to " + type
                    + ": it holds a NULL; make the type Nullable");
        }
    }

    private static Cast cast(DataType source, WireType type) {
        Cast start = Cast.from(source);
        boolean binary = source instanceof DataType.Binary;
        return switch (type.values()) {
            case DataType.Text _ when binary -> start;
            case DataType.FixedText(int length)
            when binary -> start.checked((column, row) -> requireLength((BytesColumn) column, row, length));
            case DataType.Enumeration names -> numbered(start.to(names), names);
            case DataType.Date _ -> days(start.to(DataType.DATE), type.range());
            case DataType.DateTime instants -> ticks(start.to(instants), instants.precision(), type.range());
            case DataType.Time time -> {
                long nanosPerTick = StoredNumbers.nanosPerTick(time.precision());
                yield start.to(time)
                        .mapped(DataType.INT64, (from, to, row) -> longs(to)[row] = longs(from)[row] / nanosPerTick);
            }
            case DataType.Floating floats
            when type.dictionary() -> start.to(floats).checked(Storing::requireNoMinusZero);
            default -> start.to(type.values());
        };
    }

    private static void requireNoMinusZero(Column floats, int row) {
        if (Double.compare(((DoubleColumn) floats).values()[row], -0.0) == 0) {
            throw new BadValue("would lose its sign in ClickHouse's dictionary", "use the type without LowCardinality");
        }
    }

    /// Padding would make other bytes of them.
    private static void requireLength(BytesColumn bytes, int row, int length) {
        if (bytes.ends()[row] - bytes.starts()[row] != length) {
            throw new BadValue("is not " + length + " bytes long", null);
        }
    }

    private static Cast numbered(Cast names, DataType.Enumeration type) {
        Map<ByteBuffer, Integer> numbers = new HashMap<>();
        type.members().forEach((name, number) -> numbers.put(ByteBuffer.wrap(name.getBytes(UTF_8)), number));
        return names.mapped(DataType.INT64, (from, to, row) -> {
            var text = (BytesColumn) from;
            int start = text.starts()[row];
            longs(to)[row] = requireNonNull(numbers.get(ByteBuffer.wrap(text.data(), start, text.ends()[row] - start)));
        });
    }

    private static Cast days(Cast dates, WireType.Range range) {
        return dates.checked((column, row) -> {
            if (!range.holds(longs(column)[row])) {
                throw new BadValue(
                        "is outside " + LocalDate.ofEpochDay(range.min()) + " to " + LocalDate.ofEpochDay(range.max()),
                        null);
            }
        });
    }

    private static Cast ticks(Cast instants, int precision, WireType.Range range) {
        long perSecond = PowersOfTen.of(precision);
        long nanosPerTick = StoredNumbers.nanosPerTick(precision);
        return instants.mapped(DataType.INT64, (from, to, row) -> {
            long seconds = ((InstantColumn) from).seconds()[row];
            long fraction = ((InstantColumn) from).nanos()[row] / nanosPerTick;
            // Counting back from the next second keeps the earliest instants from overflowing on the way.
            long borrowed = seconds < 0 ? 1 : 0;
            long ticks;
            try {
                ticks = Math.addExact(
                        Math.multiplyExact(seconds + borrowed, perSecond), fraction - borrowed * perSecond);
            } catch (ArithmeticException _) {
                throw new BadValue("is out of range", "use a DateTime64 with fewer digits");
            }
            if (!range.holds(ticks)) {
                throw new BadValue("is out of range", "use a DateTime64");
            }
            longs(to)[row] = ticks;
        });
    }

    static long[] longs(Column column) {
        return ((LongColumn) column).values();
    }
}
