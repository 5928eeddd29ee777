package dev.millrace.testkit.google.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.schema.FieldType;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/// The BigQuery types that Avro's load as.
final class AvroTypes {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    private final LoadOptions options;

    AvroTypes(LoadOptions options) {
        this.options = options;
    }

    /// The members of a record, or the key and value of a map's entry.
    static List<Schema.Field> members(Schema schema) throws IOException {
        if (schema.getType() == Schema.Type.MAP) {
            return List.of(
                    new Schema.Field("key", Schema.create(Schema.Type.STRING)),
                    new Schema.Field("value", schema.getValueType()));
        }
        for (Schema.Field field : schema.getFields()) {
            if (!NAME.matcher(field.name()).matches()) {
                throw new IOException("Invalid Avro field name: " + field.name());
            }
        }
        return schema.getFields();
    }

    /// The one type of a union that is not null. Any other schema is returned as it is.
    static Schema withoutNull(Schema schema) {
        if (!schema.isUnion()) {
            return schema;
        }
        List<Schema> branches = schema.getTypes().stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        if (branches.size() != 1) {
            throw ApiException.violation("The stand-in reads only unions of null and one type: " + schema);
        }
        return branches.getFirst();
    }

    /// The REST schema that a file supplies when the job has none.
    ObjectNode describe(Schema parent) throws IOException {
        ObjectNode json = Json.object();
        for (Schema.Field member : members(parent)) {
            Schema value = withoutNull(member.schema());
            boolean array = value.getType() == Schema.Type.ARRAY;
            Schema item = array ? withoutNull(value.getElementType()) : value;
            String single = member.schema().isNullable() ? "NULLABLE" : "REQUIRED";
            FieldType type = typeOf(item);
            ObjectNode field = json.withArrayProperty("fields")
                    .addObject()
                    .put("name", member.name())
                    .put("type", type.name())
                    .put("mode", array || value.getType() == Schema.Type.MAP ? "REPEATED" : single);
            if (type == FieldType.RECORD) {
                field.setAll(describe(item));
            }
        }
        return json;
    }

    /// Nothing is coerced, except a string into GEOGRAPHY and a decimal into any of the `decimalTargetTypes`.
    boolean fits(Schema value, FieldType column) throws IOException {
        FieldType own = typeOf(value);
        if (column == FieldType.NUMERIC || column == FieldType.BIGNUMERIC) {
            return value.getLogicalType() instanceof LogicalTypes.Decimal
                    && options.decimalTargetTypes().contains(column.name());
        }
        return own == column || (own == FieldType.STRING && column == FieldType.GEOGRAPHY);
    }

    private FieldType typeOf(Schema value) throws IOException {
        LogicalType logical = value.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return decimalType(decimal);
        }
        return switch (value.getType()) {
            case BOOLEAN -> FieldType.BOOLEAN;
            case INT, LONG -> logical != null && options.avroLogicalTypes() ? temporalType(logical) : FieldType.INTEGER;
            case FLOAT, DOUBLE -> FieldType.FLOAT;
            case STRING, ENUM -> "JSON".equals(value.getProp("sqlType")) ? FieldType.JSON : FieldType.STRING;
            case BYTES, FIXED -> FieldType.BYTES;
            case RECORD, MAP -> FieldType.RECORD;
            case ARRAY, UNION, NULL -> throw new IOException("Unsupported Avro type here: " + value);
        };
    }

    private static FieldType temporalType(LogicalType logical) {
        return switch (logical.getName()) {
            case "date" -> FieldType.DATE;
            case "time-millis", "time-micros" -> FieldType.TIME;
            case "timestamp-millis", "timestamp-micros" -> FieldType.TIMESTAMP;
            case "local-timestamp-millis", "local-timestamp-micros" -> FieldType.DATETIME;
            default -> FieldType.INTEGER;
        };
    }

    /// The first listed type that holds every value, or else the widest.
    private FieldType decimalType(LogicalTypes.Decimal decimal) {
        int scale = decimal.getScale();
        int digits = decimal.getPrecision() - scale;
        List<String> listed = options.decimalTargetTypes();
        if (listed.contains("NUMERIC") && scale <= 9 && digits <= 29) {
            return FieldType.NUMERIC;
        }
        if (listed.contains("STRING") && !(listed.contains("BIGNUMERIC") && scale <= 38 && digits <= 38)) {
            return FieldType.STRING;
        }
        return listed.contains("BIGNUMERIC") ? FieldType.BIGNUMERIC : FieldType.NUMERIC;
    }
}
