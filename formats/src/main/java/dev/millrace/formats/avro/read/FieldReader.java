package dev.millrace.formats.avro.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.core.batch.BytesColumn;
import dev.millrace.core.batch.Column;
import dev.millrace.core.batch.DoubleColumn;
import dev.millrace.core.batch.LongColumn;
import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.bytes.Words;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.cast.TimeCasts;
import org.jspecify.annotations.Nullable;

/// Collects one field of a run of rows and converts it, for one thread.
final class FieldReader {
    private final AvroType type;
    private final AvroType.Kind kind;
    private final int branches;
    private final int nullBranch;
    private final Field target;
    private final ColumnCast decoding;

    /// Apart from the decoding, so that an error shows the value and not how it is stored.
    private final ColumnCast conversion;

    private final Column stored;
    private final @Nullable NestedJson nested;

    /// An enum's symbols, one after another, and where each starts and the last ends.
    private final ByteOutput symbols = new ByteOutput();

    private final int[] symbolStarts;

    private long[] longs = new long[0];
    private double[] doubles = new double[0];
    private int[] starts = new int[0];
    private int[] ends = new int[0];

    FieldReader(StoredField field, Field target) {
        this.type = field.value();
        this.kind = type.kind;
        this.branches = field.branches();
        this.nullBranch = field.nullBranch();
        this.target = target;
        Cast values = Meanings.of(type);
        this.decoding = new ColumnCast(target.name(), target.type().toString(), values, null);
        this.conversion =
                new ColumnCast(target.name(), target.type().toString(), toTarget(Cast.from(values.type())), null);
        this.stored = Column.of(values.source());
        this.nested = type.isNested() ? new NestedJson(target.name(), type) : null;
        this.symbolStarts = new int[type.names.size() + 1];
        for (int index = 0; index < type.names.size(); index++) {
            symbols.write(type.names.get(index).getBytes(UTF_8));
            symbolStarts[index + 1] = symbols.size();
        }
    }

    /// Some writers store text as bytes, so bytes may be read as text is.
    private Cast toTarget(Cast meaning) {
        if (Meanings.isWallClock(type)) {
            return TimeCasts.fromWallClock(meaning, target.type()).to(target.type());
        }
        boolean asText = meaning.type() instanceof DataType.Binary && !(target.type() instanceof DataType.Binary);
        return (asText ? meaning.to(DataType.STRING) : meaning).to(target.type());
    }

    /// @param data holds the rows
    void begin(int rows, byte[] data) {
        stored.reset(rows);
        if (nested != null) {
            nested.begin();
        }
        if (stored instanceof BytesColumn spans) {
            spans.setData(kind == AvroType.Kind.ENUM ? symbols.array() : data);
            starts = spans.starts();
            ends = spans.ends();
        } else if (stored instanceof DoubleColumn numbers) {
            doubles = numbers.values();
        } else {
            longs = ((LongColumn) stored).values();
        }
    }

    void read(Datums in, int row) {
        if (branches > 0 && in.readIndex(branches) == nullBranch) {
            stored.setNull(row);
            return;
        }
        switch (kind) {
            case INT, LONG -> longs[row] = in.readLong();
            case BYTES, STRING, FIXED -> {
                starts[row] = in.take(kind == AvroType.Kind.FIXED ? type.size : in.readLong());
                ends[row] = in.at;
            }
            case BOOLEAN -> longs[row] = in.data[in.take(1)];
            case FLOAT -> doubles[row] = Float.intBitsToFloat(Words.getInt(in.data, in.take(Float.BYTES)));
            case DOUBLE -> doubles[row] = Double.longBitsToDouble(Words.getLong(in.data, in.take(Double.BYTES)));
            case ENUM -> {
                int index = in.readIndex(symbolStarts.length - 1);
                starts[row] = symbolStarts[index];
                ends[row] = symbolStarts[index + 1];
            }
            case NULL -> stored.setNull(row);
            case UNION, RECORD, ARRAY, MAP -> requireNonNull(nested).read(in, (BytesColumn) stored, row);
        }
    }

    /// The values are valid until the next [#begin].
    Column finish(int rows) {
        if (stored.hasNulls() && !target.nullable()) {
            throw new Flaw("column " + Messages.quote(target.name()) + " has a null, which " + target.type()
                    + " cannot be; declare it as Nullable(" + target.type() + ")");
        }
        try {
            return conversion.apply(decoding.apply(stored, rows), rows);
        } catch (JobException e) {
            throw new Flaw(requireNonNull(e.getMessage()));
        }
    }
}
