package dev.millrace.formats.avro.write;

import dev.millrace.core.batch.Column;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.cast.Cast;
import dev.millrace.formats.cast.ColumnCast;
import dev.millrace.formats.cast.NumberCasts;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// How one column is declared and encoded, for one thread. A nullable one is the union of `null` and its type.
final class AvroField {
    private static final int MICRO_DIGITS = 6;

    /// @param attributes further members of the type's JSON object, each after a comma
    /// @param cast gives the values as those of the primitive
    private record Type(Primitive primitive, String attributes, Cast cast) {}

    private enum Primitive {
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING
    }

    private final Field field;
    private final Type type;
    private final ColumnCast cast;
    private final ColumnEncoder encoder;

    AvroField(Field field, AvroOutput.@Nullable LogicalType logicalType) {
        if (!AvroOutput.isName(field.name())) {
            throw new UsageException("Avro cannot spell the name of column " + Messages.quote(field.name())
                    + "; it takes ASCII letters, digits and underscores, and no digit first");
        }
        this.field = field;
        this.type = logicalType == null ? typeOf(Cast.from(field.type())) : typeOf(field, logicalType);
        this.cast = new ColumnCast(field.name(), "Avro", type.cast, null);
        this.encoder = switch (type.primitive) {
            case BOOLEAN -> new FixedEncoder(1);
            case INT, LONG -> new LongEncoder();
            case FLOAT -> new FixedEncoder(Float.BYTES);
            case DOUBLE -> new FixedEncoder(Double.BYTES);
            case BYTES, STRING -> new BytesEncoder();
        };
    }

    private static Type typeOf(Cast values) {
        return switch (values.type()) {
            case DataType.Bool _ -> new Type(Primitive.BOOLEAN, "", values);
            case DataType.Int type when type.max() < 0 -> typeOf(values.to(NumberCasts.decimalFor(type)));
            case DataType.Int type ->
                new Type(type.max() <= Integer.MAX_VALUE ? Primitive.INT : Primitive.LONG, "", values);
            case DataType.Floating(int bits) ->
                new Type(bits == Float.SIZE ? Primitive.FLOAT : Primitive.DOUBLE, "", values);
            case DataType.Decimal(int precision, int scale) ->
                decimal(precision, scale, values.spelled(DataType.BINARY, LogicalValues::unscaled));
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _ ->
                new Type(Primitive.STRING, "", values);
            case DataType.Json _ -> new Type(Primitive.STRING, ",\"sqlType\":\"JSON\"", values);
            case DataType.Uuid _ -> new Type(Primitive.STRING, logical("uuid"), values.to(DataType.STRING));
            case DataType.Binary _ -> new Type(Primitive.BYTES, "", values);
            case DataType.Date _ -> new Type(Primitive.INT, logical("date"), values);
            case DataType.Time _ ->
                new Type(
                        Primitive.LONG,
                        logical("time-micros"),
                        values.to(new DataType.Time(MICRO_DIGITS), "declare it as String")
                                .mapped(DataType.INT64, LogicalValues::microOfDay));
            case DataType.DateTime type -> timestamp("timestamp", type, values);
        };
    }

    private static Type typeOf(Field field, AvroOutput.LogicalType logicalType) {
        Cast values = Cast.from(field.type());
        if (logicalType instanceof AvroOutput.LogicalType.Decimal(int precision, int scale)) {
            boolean fits = field.type() instanceof DataType.Decimal own
                    && own.scale() == scale
                    && own.precision() <= precision;
            if (fits || field.type() instanceof DataType.Binary) {
                return decimal(precision, scale, typeOf(values).cast);
            }
        } else if (field.type() instanceof DataType.DateTime type) {
            return timestamp("local-timestamp", type, values);
        }
        throw new UsageException("column " + Messages.quote(field.name()) + " cannot be declared as " + logicalType
                + ": its type is " + field.type());
    }

    private static Type decimal(int precision, int scale, Cast bytes) {
        return new Type(
                Primitive.BYTES, logical("decimal") + ",\"precision\":" + precision + ",\"scale\":" + scale, bytes);
    }

    private static Type timestamp(String kind, DataType.DateTime type, Cast instants) {
        return type.precision() > MICRO_DIGITS
                ? new Type(
                        Primitive.LONG,
                        logical(kind + "-nanos"),
                        instants.mapped(DataType.INT64, LogicalValues::epochNanos))
                : new Type(
                        Primitive.LONG,
                        logical(kind + "-micros"),
                        instants.mapped(DataType.INT64, LogicalValues::epochMicros));
    }

    private static String logical(String name) {
        return ",\"logicalType\":\"" + name + "\"";
    }

    /// The field as the JSON of a schema.
    String declaration() {
        String name = "\"" + type.primitive.name().toLowerCase(Locale.ROOT) + "\"";
        String declared = type.attributes.isEmpty() ? name : "{\"type\":" + name + type.attributes + "}";
        return "{\"name\":\"" + field.name() + "\",\"type\":"
                + (field.nullable() ? "[\"null\"," + declared + "],\"default\":null" : declared) + "}";
    }

    /// Adds the column's pieces, which are valid until the next call and for as long as the column is.
    void encode(Column column, int rows, List<Piece> pieces) {
        encoder.encode(cast.apply(column, rows), rows, field.nullable(), pieces);
    }
}
