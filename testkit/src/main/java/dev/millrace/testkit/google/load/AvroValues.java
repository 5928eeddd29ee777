package dev.millrace.testkit.google.load;

import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.FieldType;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/// Matches an Avro schema with a table's columns by name, and makes the readers of its values.
final class AvroValues {
    interface RecordReader {
        @Nullable
        Object[] read(Decoder in) throws IOException;
    }

    private interface ValueReader {
        @Nullable
        Object read(Decoder in) throws IOException;
    }

    private final AvroTypes types;
    private final boolean ignoreUnknown;

    AvroValues(LoadOptions options) {
        this.types = new AvroTypes(options);
        this.ignoreUnknown = options.ignoreUnknownValues();
    }

    RecordReader recordReader(Schema schema, Binding columns) throws IOException {
        List<Schema.Field> members = AvroTypes.members(schema);
        var readers = new ValueReader[members.size()];
        int[] places = new int[members.size()];
        for (int i = 0; i < readers.length; i++) {
            Schema.Field member = members.get(i);
            Binding.Slot slot = columns.find(member.name());
            if (slot == null && !ignoreUnknown) {
                throw new IOException("No such field: " + member.name());
            }
            places[i] = slot == null ? -1 : slot.index();
            readers[i] = slot == null
                    ? skipper(member.schema())
                    : nullable(member.schema(), column(AvroTypes.withoutNull(member.schema()), slot));
        }
        return in -> {
            @Nullable Object[] row = columns.newRow();
            for (int i = 0; i < readers.length; i++) {
                Object value = readers[i].read(in);
                if (value != null) {
                    row[places[i]] = value;
                }
            }
            columns.checkRequired(row);
            return row;
        };
    }

    private static ValueReader skipper(Schema schema) {
        return in -> {
            GenericDatumReader.skip(schema, in);
            return null;
        };
    }

    private static ValueReader nullable(Schema schema, ValueReader present) {
        if (!schema.isUnion()) {
            return present;
        }
        List<Schema> branches = schema.getTypes();
        return in -> {
            int branch = in.readIndex();
            if (branch < 0 || branch >= branches.size()) {
                throw new IOException("Invalid union index: " + branch);
            }
            return branches.get(branch).getType() == Schema.Type.NULL ? null : present.read(in);
        };
    }

    private ValueReader column(Schema schema, Binding.Slot slot) throws IOException {
        boolean array = schema.getType() == Schema.Type.ARRAY;
        boolean repeated = array || schema.getType() == Schema.Type.MAP;
        Schema single = array ? AvroTypes.withoutNull(schema.getElementType()) : schema;
        Field field = slot.field();
        if (repeated != (field.mode() == Field.Mode.REPEATED)
                || (array && single.getType() == Schema.Type.MAP)
                || !types.fits(single, field.type())) {
            throw new IOException("Field %s has incompatible types. Configured schema: %s %s; Avro file: %s"
                    .formatted(slot.name(), field.mode(), field.type(), schema));
        }
        ValueReader value =
                field.type() == FieldType.RECORD ? recordReader(single, slot.nested())::read : scalar(single, field);
        return repeated ? list(array ? nullable(schema.getElementType(), value) : value, slot) : value;
    }

    /// A map is encoded as an array of its entries.
    private static ValueReader list(ValueReader item, Binding.Slot slot) {
        return in -> {
            var items = new ArrayList<Object>();
            for (long count = in.readArrayStart(); count > 0; count = in.arrayNext()) {
                for (long i = 0; i < count; i++) {
                    Object value = item.read(in);
                    if (value == null) {
                        throw new BadRecord("An array holds a null element in field " + slot.name());
                    }
                    items.add(value);
                }
            }
            return items;
        };
    }

    private static ValueReader scalar(Schema schema, Field field) {
        return switch (schema.getType()) {
            case BOOLEAN -> Decoder::readBoolean;
            case FLOAT -> in -> (double) in.readFloat();
            case DOUBLE -> Decoder::readDouble;
            case INT -> in -> number(in.readInt(), schema, field);
            case LONG -> in -> number(in.readLong(), schema, field);
            case ENUM -> in -> Cells.parse(schema.getEnumSymbols().get(in.readEnum()), field);
            case STRING ->
                in -> {
                    Utf8 text = in.readString(null);
                    return Cells.parse(Unicode.decode(text.getBytes(), text.getByteLength()), field);
                };
            default -> in -> binary(bytes(in, schema), schema, field);
        };
    }

    private static byte[] bytes(Decoder in, Schema schema) throws IOException {
        if (schema.getType() == Schema.Type.FIXED) {
            byte[] bytes = new byte[schema.getFixedSize()];
            in.readFixed(bytes);
            return bytes;
        }
        ByteBuffer buffer = in.readBytes(null);
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    private static Object binary(byte[] bytes, Schema schema, Field field) {
        if (!(schema.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
            return Cells.bytes(bytes, field);
        }
        if (bytes.length == 0) {
            throw BadRecord.unparsable("", field);
        }
        BigDecimal value = new BigDecimal(new BigInteger(bytes), decimal.getScale()).stripTrailingZeros();
        return field.type() == FieldType.STRING ? value.toPlainString() : Cells.decimal(value, field);
    }

    private static Object number(long value, Schema schema, Field field) {
        if (field.type() == FieldType.INTEGER) {
            return value;
        }
        try {
            long micros =
                    schema.getLogicalType().getName().endsWith("millis") ? Math.multiplyExact(value, 1000) : value;
            return switch (field.type()) {
                case DATE -> Temporals.dateOfDays(value);
                case TIME -> Temporals.timeOfMicros(micros);
                case DATETIME -> Temporals.dateTimeOfMicros(micros);
                default -> Temporals.timestampOfMicros(micros);
            };
        } catch (ArithmeticException | DateTimeException _) {
            throw BadRecord.unparsable(value, field);
        }
    }
}
