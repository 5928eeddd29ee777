package dev.millrace.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.batch.Batch;
import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.InstantColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.value.BadValue;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The arguments of a routine in one row, counted from 0. None is NULL.
public final class Row {
    /// Computes one value. Several threads may call it at once.
    public interface Formula {
        /// Returns a String or byte[] (valid UTF-8 unless for Binary), a Boolean, Integer, Long, Double, LocalDate or
        /// Instant, as suits the result's type, or null. Throws [BadValue] to refuse the first argument.
        @Nullable
        Object apply(Row row);
    }

    private final Batch batch;
    private int index;

    private Row(Batch batch) {
        this.batch = batch;
    }

    public String text(int argument) {
        return new String(bytes(argument), UTF_8);
    }

    public byte[] bytes(int argument) {
        var column = (BytesColumn) batch.column(argument);
        return Arrays.copyOfRange(column.data(), column.starts()[index], column.ends()[index]);
    }

    /// A UInt64 comes as its bits.
    public long integer(int argument) {
        return ((LongColumn) batch.column(argument)).values()[index];
    }

    public double real(int argument) {
        return ((DoubleColumn) batch.column(argument)).values()[index];
    }

    public LocalDate date(int argument) {
        return LocalDate.ofEpochDay(integer(argument));
    }

    public Instant instant(int argument) {
        var column = (InstantColumn) batch.column(argument);
        return Instant.ofEpochSecond(column.seconds()[index], column.nanos()[index]);
    }

    static Routine.Kernel kernel(String function, DataType type, Formula formula) {
        Column results = Column.of(type);
        var bytes = new ByteOutput();
        return arguments -> {
            results.reset(arguments.rows());
            bytes.clear();
            for (var row = new Row(arguments); row.index < arguments.rows(); row.index++) {
                store(row.evaluate(function, formula), results, row.index, bytes);
            }
            if (results instanceof BytesColumn spans) {
                spans.setData(bytes.reserve(0));
            }
            return results;
        };
    }

    private @Nullable Object evaluate(String function, Formula formula) {
        try {
            return formula.apply(this);
        } catch (BadValue fault) {
            throw new JobException(function + ": "
                    + Messages.quote(Spellings.of(batch.schema().field(0).type(), batch.column(0), index)) + " "
                    + fault.problem() + (fault.remedy() == null ? "" : "; " + fault.remedy()));
        }
    }

    static void store(@Nullable Object value, Column column, int row, ByteOutput bytes) {
        switch (value) {
            case null -> column.setNull(row);
            case String text -> store(text.getBytes(UTF_8), column, row, bytes);
            case byte[] content -> {
                ((BytesColumn) column).starts()[row] = bytes.size();
                bytes.write(content);
                ((BytesColumn) column).ends()[row] = bytes.size();
            }
            case Double real -> ((DoubleColumn) column).values()[row] = real;
            case Boolean flag -> ((LongColumn) column).values()[row] = flag ? 1 : 0;
            case LocalDate date -> ((LongColumn) column).values()[row] = date.toEpochDay();
            case Instant instant -> {
                ((InstantColumn) column).seconds()[row] = instant.getEpochSecond();
                ((InstantColumn) column).nanos()[row] = instant.getNano();
            }
            default -> ((LongColumn) column).values()[row] = ((Number) value).longValue();
        }
    }
}
