package dev.millrace.google.bigquery.table;

import static java.util.Objects.requireNonNullElse;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.google.bigquery.schema.ColumnNames;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Converts between the API's fields, which carry all of a column's properties, and [TableColumn]s.
public final class Fields {
    private Fields() {}

    /// Copies of the table's fields.
    static List<TableFieldSchema> of(Table table) {
        return table.getSchema() == null
                ? List.of()
                : orNone(table.getSchema().getFields()).stream()
                        .map(TableFieldSchema::clone)
                        .toList();
    }

    static TableColumn column(TableFieldSchema field) {
        if (field.getName() == null || field.getType() == null) {
            throw new UsageException("each field needs a name and a type");
        }
        String about = "the field " + Messages.quote(field.getName()) + " has the unknown ";
        ColumnType type = ColumnType.named(field.getType())
                .orElseThrow(() -> new UsageException(about + "type " + Messages.quote(field.getType())));
        TableColumn.Mode mode = Stream.of(TableColumn.Mode.values())
                .filter(known -> known.name().equalsIgnoreCase(requireNonNullElse(field.getMode(), "NULLABLE")))
                .findFirst()
                .orElseThrow(() -> new UsageException(about + "mode " + Messages.quote(field.getMode())));
        return new TableColumn(
                field.getName(),
                type,
                mode,
                new TableColumn.Limits(field.getPrecision(), field.getScale(), field.getMaxLength()),
                orNone(field.getFields()).stream().map(Fields::column).toList(),
                field.getDescription());
    }

    static TableFieldSchema field(TableColumn column) {
        return new TableFieldSchema()
                .setName(column.name())
                .setType(column.type().name())
                .setMode(column.mode().name())
                .setPrecision(column.limits().precision())
                .setScale(column.limits().scale())
                .setMaxLength(column.limits().maxLength())
                .setFields(
                        column.fields().isEmpty()
                                ? null
                                : column.fields().stream().map(Fields::field).collect(Collectors.toList()))
                .setDescription(column.description());
    }

    static boolean isRequired(TableFieldSchema field) {
        return TableColumn.Mode.REQUIRED.name().equalsIgnoreCase(field.getMode());
    }

    static Map<String, TableFieldSchema> byKey(List<TableFieldSchema> fields) {
        Map<String, TableFieldSchema> found = new HashMap<>();
        fields.forEach(field -> found.put(ColumnNames.key(field.getName()), field));
        return found;
    }

    /// Gives fields the descriptions and access controls of their namesakes, which a replacement would drop.
    static void inherit(List<TableFieldSchema> fields, List<TableFieldSchema> old) {
        Map<String, TableFieldSchema> namesakes = byKey(old);
        for (TableFieldSchema field : fields) {
            TableFieldSchema namesake = namesakes.get(ColumnNames.key(field.getName()));
            if (namesake != null) {
                for (String property : List.of("description", "policyTags", "dataPolicies")) {
                    if (field.get(property) == null && namesake.get(property) != null) {
                        field.set(property, namesake.get(property));
                    }
                }
                inherit(orNone(field.getFields()), orNone(namesake.getFields()));
            }
        }
    }

    private static List<TableFieldSchema> orNone(@Nullable List<TableFieldSchema> fields) {
        return requireNonNullElse(fields, List.of());
    }
}
