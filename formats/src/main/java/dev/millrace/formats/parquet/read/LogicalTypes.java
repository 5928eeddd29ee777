package dev.millrace.formats.parquet.read;

import dev.millrace.core.type.DataType;
import dev.millrace.formats.parquet.read.Meaning.Refused;
import dev.millrace.formats.parquet.read.Meaning.Typed;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Maps a column's physical type and its annotation, old or new, onto the type that holds exactly its values.
final class LogicalTypes {
    private static final int MILLIS = 3;
    private static final int MICROS = 6;
    private static final int NANOS = 9;
    private static final int UUID_BYTES = 16;

    private final SchemaElement element;
    private final Physical stored;
    private final Type physical;
    private final boolean infinities;

    private LogicalTypes(SchemaElement element, boolean infinities) {
        this.infinities = infinities;
        this.element = element;
        this.stored = Physical.of(element);
        this.physical = stored.type();
    }

    /// @param element has no children
    /// @param infinities whether the writer takes the extremes of its timestamps for infinity
    static Meaning meaning(SchemaElement element, boolean infinities) {
        if (!element.isSetType()) {
            return new Refused("a struct without fields");
        }
        Flaw.require(element.isSetRepetition_type(), "a column is neither required nor optional");
        var types = new LogicalTypes(element, infinities);
        LogicalType logical = element.getLogicalType();
        if (logical != null) {
            return types.logical(logical);
        }
        ConvertedType converted = element.getConverted_type();
        return converted == null ? types.plain() : types.converted(converted);
    }

    private Meaning plain() {
        return switch (physical) {
            case BOOLEAN -> new Typed(stored, DataType.BOOL, ValueReaders::int64);
            case INT32 -> integer(Integer.SIZE, true);
            case INT64 -> integer(Long.SIZE, true);
            case INT96 -> new Typed(stored, new DataType.DateTime(NANOS, ZoneOffset.UTC), TimeReaders::int96);
            case FLOAT -> new Typed(stored, new DataType.Floating(Float.SIZE), ValueReaders::float32);
            case DOUBLE -> new Typed(stored, DataType.FLOAT64, ValueReaders::float64);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> new Typed(stored, DataType.BINARY, ValueReaders::binary);
        };
    }

    private Meaning logical(LogicalType type) {
        if (!type.isSet()) {
            return new Refused("a logical type that is unknown");
        }
        return switch (type.getSetField()) {
            case STRING, ENUM -> text(DataType.STRING);
            case JSON -> text(DataType.JSON);
            case UNKNOWN, BSON, GEOMETRY, GEOGRAPHY -> plain();
            case INTEGER ->
                integer(type.getINTEGER().getBitWidth(), type.getINTEGER().isIsSigned());
            case DECIMAL ->
                decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
            case DATE -> date();
            case TIME -> time(digits(type.getTIME().getUnit()));
            case TIMESTAMP ->
                timestamp(
                        digits(type.getTIMESTAMP().getUnit()),
                        !type.getTIMESTAMP().isIsAdjustedToUTC());
            case UUID -> when(hasLength(UUID_BYTES), DataType.UUID, ValueReaders::uuid);
            case FLOAT16 -> when(hasLength(Short.BYTES), new DataType.Floating(Float.SIZE), ValueReaders::float16);
            case MAP, LIST, VARIANT -> new Refused("the type " + type.getSetField());
        };
    }

    private Meaning converted(ConvertedType type) {
        return switch (type) {
            case UTF8, ENUM -> text(DataType.STRING);
            case JSON -> text(DataType.JSON);
            case BSON -> plain();
            case INT_8, UINT_8 -> integer(Byte.SIZE, type == ConvertedType.INT_8);
            case INT_16, UINT_16 -> integer(Short.SIZE, type == ConvertedType.INT_16);
            case INT_32, UINT_32 -> integer(Integer.SIZE, type == ConvertedType.INT_32);
            case INT_64, UINT_64 -> integer(Long.SIZE, type == ConvertedType.INT_64);
            case DECIMAL -> decimal(element.getPrecision(), element.getScale());
            case DATE -> date();
            case TIME_MILLIS -> time(MILLIS);
            case TIME_MICROS -> time(MICROS);
            case TIMESTAMP_MILLIS -> timestamp(MILLIS, false);
            case TIMESTAMP_MICROS -> timestamp(MICROS, false);
            case MAP, MAP_KEY_VALUE, LIST, INTERVAL -> new Refused("the type " + type);
        };
    }

    /// Zero for a unit that is unknown.
    private static int digits(@Nullable TimeUnit unit) {
        if (unit == null || !unit.isSet()) {
            return 0;
        }
        return switch (unit.getSetField()) {
            case MILLIS -> MILLIS;
            case MICROS -> MICROS;
            case NANOS -> NANOS;
        };
    }

    private Meaning text(DataType type) {
        return when(stored.isBytes(), type, ValueReaders::text);
    }

    private Meaning integer(int bits, boolean signed) {
        if (bits < Byte.SIZE || bits > Long.SIZE || Integer.bitCount(bits) != 1) {
            return new Refused("an integer of " + bits + " bits");
        }
        var type = new DataType.Int(bits, signed);
        return when(physical == (bits == Long.SIZE ? Type.INT64 : Type.INT32), type, ValueReaders.integers(type));
    }

    private Meaning decimal(int precision, int scale) {
        if (precision < 1 || precision > DataType.Decimal.MAX_PRECISION || scale < 0 || scale > precision) {
            return new Refused("the type DECIMAL(" + precision + ", " + scale + ")");
        }
        var type = new DataType.Decimal(precision, scale);
        if (stored.isBytes()) {
            return new Typed(stored, type, ValueReaders.decimalBytes(type));
        }
        return when(stored.isInteger() && type.fitsLong(), type, ValueReaders.decimals(type));
    }

    private Meaning date() {
        return when(physical == Type.INT32, DataType.DATE, TimeReaders::dates);
    }

    private Meaning time(int digits) {
        boolean fits = digits > 0 && physical == (digits == MILLIS ? Type.INT32 : Type.INT64);
        return when(fits, new DataType.Time(digits), TimeReaders.times(digits));
    }

    private Meaning timestamp(int digits, boolean wallClock) {
        var type = new DataType.DateTime(digits, ZoneOffset.UTC);
        ValueReader reader = TimeReaders.timestamps(digits);
        if (infinities && digits == NANOS) {
            reader = TimeReaders.finite(reader); // In coarser units they lie beyond the years anyway.
        }
        return digits > 0 && physical == Type.INT64 ? new Typed(stored, type, reader, wallClock) : misfit(type);
    }

    private boolean hasLength(int bytes) {
        return physical == Type.FIXED_LEN_BYTE_ARRAY && stored.width() == bytes;
    }

    private Meaning when(boolean fits, DataType type, ValueReader reader) {
        return fits ? new Typed(stored, type, reader) : misfit(type);
    }

    private Meaning misfit(DataType type) {
        return new Refused(type + " stored as " + physical);
    }
}
