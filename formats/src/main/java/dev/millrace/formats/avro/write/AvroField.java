package dev.millrace.formats.avro.write;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.formats.print.CellPrinter;
import dev.millrace.formats.print.Respelling;
import dev.millrace.formats.print.RowPrinter;
import dev.millrace.formats.print.Spellers;
import dev.millrace.formats.print.ValueStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// How one column is declared and encoded. A nullable one is the union of `null` and its type, in that order.
///
/// @param attributes further members of the type's JSON object, each after a comma
record AvroField(Field field, Primitive primitive, String attributes, CellPrinter printer) {
    private static final int MICRO_DIGITS = 6;
    private static final int UINT64_DIGITS = 20;

    /// Avro's own types.
    enum Primitive {
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        STRING
    }

    AvroField {
        if (!AvroOutput.isName(field.name())) {
            throw new UsageException("Avro cannot spell the name of column " + Messages.quote(field.name())
                    + "; it takes ASCII letters, digits and underscores, and no digit first");
        }
    }

    static AvroField of(Field field, AvroOutput.@Nullable LogicalType logicalType) {
        return logicalType == null ? ofOwnType(field) : ofLogicalType(field, logicalType);
    }

    private static AvroField ofOwnType(Field field) {
        var branch = new Branch(field.nullable());
        return switch (field.type()) {
            case DataType.Bool _ -> new AvroField(field, Primitive.BOOLEAN, "", new BooleanEncoder(branch));
            case DataType.Int type
            when type.max() < 0 -> decimal(field, UINT64_DIGITS, 0, new DecimalEncoder(branch, false));
            case DataType.Int type ->
                new AvroField(
                        field,
                        type.max() <= Integer.MAX_VALUE ? Primitive.INT : Primitive.LONG,
                        "",
                        new LongEncoder(branch));
            case DataType.Floating(int bits) ->
                new AvroField(
                        field,
                        bits == Float.SIZE ? Primitive.FLOAT : Primitive.DOUBLE,
                        "",
                        new FloatEncoder(branch, bits));
            case DataType.Decimal(int precision, int scale) ->
                decimal(field, precision, scale, new DecimalEncoder(branch, true));
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _ ->
                new AvroField(field, Primitive.STRING, "", new BytesEncoder(branch));
            case DataType.Json _ ->
                new AvroField(field, Primitive.STRING, ",\"sqlType\":\"JSON\"", new BytesEncoder(branch));
            case DataType.Binary _ -> new AvroField(field, Primitive.BYTES, "", new BytesEncoder(branch));
            case DataType.Date _ -> new AvroField(field, Primitive.INT, logical("date"), new LongEncoder(branch));
            case DataType.Time _ ->
                new AvroField(field, Primitive.LONG, logical("time-micros"), new TimeEncoder(branch, false));
            case DataType.DateTime type -> timestamp(field, type, "timestamp");
            case DataType.Uuid type ->
                new AvroField(
                        field,
                        Primitive.STRING,
                        logical("uuid"),
                        new Respelling(Spellers.of(type, ValueStyle.Numbers.STANDARD), new BytesEncoder(branch)));
        };
    }

    private static AvroField ofLogicalType(Field field, AvroOutput.LogicalType logicalType) {
        if (logicalType instanceof AvroOutput.LogicalType.Decimal(int precision, int scale)) {
            boolean fits = field.type() instanceof DataType.Decimal own
                    && own.scale() == scale
                    && own.precision() <= precision;
            if (fits || field.type() instanceof DataType.Binary) {
                return decimal(field, precision, scale, ofOwnType(field).printer);
            }
        } else if (field.type() instanceof DataType.DateTime type) {
            return timestamp(field, type, "local-timestamp");
        }
        throw new UsageException("column " + Messages.quote(field.name()) + " cannot be declared as " + logicalType
                + ": its type is " + field.type());
    }

    private static AvroField decimal(Field field, int precision, int scale, CellPrinter printer) {
        String attributes = logical("decimal") + ",\"precision\":" + precision + ",\"scale\":" + scale;
        return new AvroField(field, Primitive.BYTES, attributes, printer);
    }

    private static AvroField timestamp(Field field, DataType.DateTime type, String kind) {
        boolean nanos = type.precision() > MICRO_DIGITS;
        var encoder = new TimeEncoder(new Branch(field.nullable()), nanos);
        return new AvroField(field, Primitive.LONG, logical(kind + (nanos ? "-nanos" : "-micros")), encoder);
    }

    private static String logical(String name) {
        return ",\"logicalType\":\"" + name + "\"";
    }

    /// The field as the JSON of a schema.
    String declaration() {
        String name = "\"" + primitive.name().toLowerCase(Locale.ROOT) + "\"";
        String type = attributes.isEmpty() ? name : "{\"type\":" + name + attributes + "}";
        return "{\"name\":\"" + field.name() + "\",\"type\":"
                + (field.nullable() ? "[\"null\"," + type + "],\"default\":null" : type) + "}";
    }

    RowPrinter.Layout layout() {
        return new RowPrinter.Layout(printer, "", Branch.NULL, "");
    }

    /// Returns the end of the encoded cell that starts at `at`.
    int skip(byte[] data, int at) {
        int value = field.nullable() ? at + 1 : at;
        if (field.nullable() && data[at] == 0) {
            return value;
        }
        return switch (primitive) {
            case BOOLEAN, INT, LONG -> Varints.end(data, value);
            case FLOAT -> value + Float.BYTES;
            case DOUBLE -> value + Double.BYTES;
            case BYTES, STRING -> Varints.end(data, value) + Varints.length(data, value);
        };
    }
}
