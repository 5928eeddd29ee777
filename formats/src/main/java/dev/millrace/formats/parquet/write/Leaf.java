package dev.millrace.formats.parquet.write;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.value.PowersOfTen;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/// A column as Parquet declares and stores it.
///
/// @param element its entry in the file's schema
record Leaf(Field field, SchemaElement element, Layout layout, PlainValues values) {
    static final int NANO_DIGITS = 9;

    private static final int MAX_INT32_DIGITS = 9;
    private static final int MILLI_DIGITS = 3;
    private static final int MICRO_DIGITS = 6;

    /// Throws a `UsageException` for a column that cannot be written.
    static List<Leaf> of(Schema schema, int timestampDigits) {
        return schema.fields().stream().map(field -> of(field, timestampDigits)).toList();
    }

    private static Leaf of(Field field, int timestampDigits) {
        if (field.declared() != null && field.declared().composite()) {
            throw new UsageException("cannot write column " + Messages.quote(field.name()) + " of type "
                    + field.declared().name() + " as Parquet: nested types are not supported; convert it to a String");
        }
        return switch (field.type()) {
            case DataType.Bool _ -> bare(field, Layout.BOOLEAN, PlainValues::booleans);
            case DataType.Int type -> integer(field, type);
            case DataType.Floating type ->
                type.bits() == Float.SIZE
                        ? bare(field, Layout.FLOAT, PlainValues::floats)
                        : bare(field, Layout.DOUBLE, PlainValues::doubles);
            case DataType.Decimal type -> decimal(field, type);
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _ ->
                bare(field, Layout.TEXT, PlainValues::byteArrays)
                        .meaning(LogicalType.STRING(new StringType()), ConvertedType.UTF8);
            case DataType.Json _ ->
                bare(field, Layout.TEXT, PlainValues::byteArrays)
                        .meaning(LogicalType.JSON(new JsonType()), ConvertedType.JSON);
            case DataType.Binary _ -> bare(field, Layout.BINARY, PlainValues::byteArrays);
            case DataType.Date _ ->
                bare(field, Layout.INT32, PlainValues::ints)
                        .meaning(LogicalType.DATE(new DateType()), ConvertedType.DATE);
            case DataType.DateTime type -> timestamp(field, Math.min(type.precision(), timestampDigits));
            case DataType.Time type -> time(field, type.precision());
            case DataType.Uuid _ ->
                bare(field, Layout.UINT128, PlainValues::int128s).meaning(LogicalType.UUID(new UUIDType()), null);
        };
    }

    private static Leaf bare(Field field, Layout layout, PlainValues values) {
        var element = new SchemaElement(field.name())
                .setType(layout.physicalType())
                .setRepetition_type(field.nullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        if (layout.physicalType() == Type.FIXED_LEN_BYTE_ARRAY) {
            element.setType_length(layout.width());
        }
        return new Leaf(field, element, layout, values);
    }

    /// @param converted the same for older readers, if they have a word for it
    private Leaf meaning(LogicalType logical, @Nullable ConvertedType converted) {
        element.setLogicalType(logical).setConverted_type(converted);
        return this;
    }

    private static Leaf integer(Field field, DataType.Int type) {
        Leaf leaf = type.bits() == Long.SIZE
                ? bare(field, type.signed() ? Layout.INT64 : Layout.UINT64, PlainValues::longs)
                : bare(field, type.signed() ? Layout.INT32 : Layout.UINT32, PlainValues::ints);
        return leaf.meaning(
                LogicalType.INTEGER(new IntType((byte) type.bits(), type.signed())),
                ConvertedType.valueOf((type.signed() ? "INT_" : "UINT_") + type.bits()));
    }

    private static Leaf decimal(Field field, DataType.Decimal type) {
        Leaf leaf;
        if (type.precision() <= MAX_INT32_DIGITS) {
            leaf = bare(field, Layout.INT32, PlainValues::ints);
        } else if (type.fitsLong()) {
            leaf = bare(field, Layout.INT64, PlainValues::longs);
        } else {
            leaf = bare(field, Layout.INT128, PlainValues::int128s);
        }
        leaf.element.setPrecision(type.precision()).setScale(type.scale());
        return leaf.meaning(
                LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())), ConvertedType.DECIMAL);
    }

    private static Leaf timestamp(Field field, int precision) {
        int digits = unitDigits(precision);
        ConvertedType converted = switch (digits) {
            case MILLI_DIGITS -> ConvertedType.TIMESTAMP_MILLIS;
            case MICRO_DIGITS -> ConvertedType.TIMESTAMP_MICROS;
            default -> null;
        };
        return bare(field, Layout.INT64, PlainValues.instants(PowersOfTen.of(digits), field.name()))
                .meaning(LogicalType.TIMESTAMP(new TimestampType(true, unit(digits))), converted);
    }

    /// The older words for a time of day would place it in UTC, so it gets none.
    private static Leaf time(Field field, int precision) {
        int digits = Math.max(MICRO_DIGITS, unitDigits(precision));
        return bare(field, Layout.INT64, PlainValues.times(PowersOfTen.of(NANO_DIGITS - digits)))
                .meaning(LogicalType.TIME(new TimeType(false, unit(digits))), null);
    }

    /// The digits of the coarsest unit that loses none.
    private static int unitDigits(int precision) {
        return Math.max(1, Math.ceilDiv(precision, MILLI_DIGITS)) * MILLI_DIGITS;
    }

    private static TimeUnit unit(int digits) {
        return switch (digits) {
            case MILLI_DIGITS -> TimeUnit.MILLIS(new MilliSeconds());
            case MICRO_DIGITS -> TimeUnit.MICROS(new MicroSeconds());
            default -> TimeUnit.NANOS(new NanoSeconds());
        };
    }
}
