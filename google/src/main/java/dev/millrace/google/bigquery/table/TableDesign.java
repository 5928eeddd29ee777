package dev.millrace.google.bigquery.table;

import static java.util.Objects.requireNonNull;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.api.services.bigquery.model.TableSchema;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.google.bigquery.rows.Conversion;
import dev.millrace.google.bigquery.rows.Mapping;
import dev.millrace.google.bigquery.rows.RowEncodings;
import dev.millrace.google.bigquery.schema.ColumnNames;
import dev.millrace.google.bigquery.schema.ColumnType;
import dev.millrace.google.bigquery.schema.TableColumn;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Columns;
import dev.millrace.google.bigquery.settings.Destination;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The columns that a table has after a load, and which column of the input fills each.
///
/// A table that keeps rows keeps its columns, and values are converted to them. Any other gets the declared columns,
/// or else those of the input. Columns are matched by name, in any letter case.
public final class TableDesign {
    private static final int MAX_NAMES_SHOWN = 5;

    private final Schema input;
    private final Columns columns;
    private final TableName table;

    /// The index of the input's column for each key of a table's column.
    private final Map<String, Integer> sources = new LinkedHashMap<>();

    private final List<TableFieldSchema> fields = new ArrayList<>();
    private boolean changesKeptColumns;

    /// Throws unless the input fits the table.
    public TableDesign(
            Schema input,
            Columns columns,
            @Nullable Table template,
            Destination destination,
            @Nullable Table existing,
            Log log) {
        this.input = input;
        this.columns = columns;
        this.table = destination.table().whole();
        List<TableFieldSchema> declared = declared(template);
        String origin = table.toString();
        if (existing != null && destination.keepsTable()) {
            keep(Fields.of(existing), declared);
        } else {
            origin = columns.schemaJson() != null ? "the schema_file" : "the template_table";
            fields.addAll(declared);
            Fields.inherit(fields, existing == null ? List.of() : Fields.of(existing));
        }
        ColumnNames.check(names(fields));
        if (columns.payload() == null) {
            findSources(declared);
        } else {
            fillAllFrom(columns.payload());
        }
        checkInputIsUsed(origin, log);
        checkTableIsFilled(log);
    }

    public TableSchema schema() {
        return new TableSchema().setFields(fields);
    }

    /// The columns that the input fills, in the table's order.
    public TableSchema loadedColumns() {
        return new TableSchema()
                .setFields(fields.stream().filter(this::isFilled).toList());
    }

    /// One for each of [#loadedColumns], or for a payload one for all.
    public List<Mapping> mappings() {
        if (columns.payload() != null) {
            return List.of(Mapping.wholeRow(
                    input.names().indexOf(columns.payload()),
                    fields.stream().map(Fields::column).toList(),
                    columns.conversions().getOrDefault(columns.payload(), Conversion.STANDARD)));
        }
        return fields.stream()
                .filter(this::isFilled)
                .map(field -> {
                    int source = requireNonNull(sources.get(ColumnNames.key(field.getName())));
                    Conversion conversion = columns.conversions()
                            .getOrDefault(input.field(source).name(), Conversion.STANDARD);
                    TableColumn target = Fields.column(field);
                    checkWholeInstant(input.field(source), target);
                    return new Mapping(source, target, conversion);
                })
                .toList();
    }

    /// An instant loses its day or its time only where the user has named that type for it.
    private void checkWholeInstant(Field source, TableColumn target) {
        TableColumn named = columns.types().get(source.name());
        boolean cuts = source.type() instanceof DataType.DateTime
                && (target.type() == ColumnType.DATE || target.type() == ColumnType.TIME);
        if (cuts && (named == null || named.type() != target.type())) {
            throw new JobException("the " + target.type() + " column " + Messages.quote(target.name()) + " of " + table
                    + " would keep only a part of each timestamp; give the input's column that type");
        }
    }

    /// Whether a table that keeps its rows gains a column, or has one made nullable.
    public boolean changesKeptColumns() {
        return changesKeptColumns;
    }

    private List<TableFieldSchema> declared(@Nullable Table template) {
        if (columns.schemaJson() != null) {
            return SchemaFile.parse(columns.schemaJson());
        }
        if (template != null) {
            return Fields.of(template);
        }
        if (columns.payload() != null) {
            return List.of();
        }
        return input.fields().stream()
                .map(field ->
                        Fields.field(columns.types().getOrDefault(field.name(), RowEncodings.defaultColumn(field))))
                .toList();
    }

    private void fillAllFrom(String payload) {
        if (fields.isEmpty()) {
            throw new JobException("a payload column tells nothing of the columns of " + table
                    + "; set schema_file or template_table, or append to a table that exists");
        }
        fields.forEach(field ->
                sources.put(ColumnNames.key(field.getName()), input.names().indexOf(payload)));
    }

    private void findSources(List<TableFieldSchema> declared) {
        ColumnNames.checkDistinct(input.names());
        Set<String> declaredKeys = Fields.byKey(declared).keySet();
        boolean inOrder = columns.positional()
                && declared.size() == input.size()
                && input.names().stream().map(ColumnNames::key).noneMatch(declaredKeys::contains);
        List<String> names = inOrder ? names(declared) : input.names();
        for (int index = 0; index < names.size(); index++) {
            sources.put(ColumnNames.key(names.get(index)), index);
        }
    }

    private void keep(List<TableFieldSchema> kept, List<TableFieldSchema> declared) {
        fields.addAll(kept);
        if (columns.updates().contains(Columns.Update.ALLOW_FIELD_RELAXATION) && !declared.isEmpty()) {
            Map<String, TableFieldSchema> wanted = Fields.byKey(declared);
            for (TableFieldSchema field : kept) {
                TableFieldSchema namesake = wanted.get(ColumnNames.key(field.getName()));
                if (Fields.isRequired(field) && (namesake == null || !Fields.isRequired(namesake))) {
                    field.setMode(TableColumn.Mode.NULLABLE.name());
                    changesKeptColumns = true;
                }
            }
        }
        if (kept.isEmpty() || columns.updates().contains(Columns.Update.ALLOW_FIELD_ADDITION)) {
            Set<String> present = Fields.byKey(kept).keySet();
            for (TableFieldSchema field : declared) {
                if (!present.contains(ColumnNames.key(field.getName()))) {
                    if (Fields.isRequired(field) && !kept.isEmpty()) {
                        throw new JobException("cannot add the REQUIRED column " + Messages.quote(field.getName())
                                + " to " + table + "; make it NULLABLE");
                    }
                    fields.add(field);
                    changesKeptColumns = true;
                }
            }
        }
    }

    /// @param origin where the columns come from, unless they are the input's own
    private void checkInputIsUsed(String origin, Log log) {
        Set<String> present = Fields.byKey(fields).keySet();
        List<String> unknown = sources.entrySet().stream()
                .filter(source -> !present.contains(source.getKey()))
                .map(source -> input.field(source.getValue()).name())
                .toList();
        if (unknown.isEmpty()) {
            return;
        }
        String problem = origin + " has no column " + list(unknown);
        if (!columns.dropUnknown() || unknown.size() == input.size()) {
            List<String> free =
                    names(fields.stream().filter(field -> !isFilled(field)).toList());
            String suggestion = Messages.suggest(unknown.getFirst(), free);
            throw new JobException(
                    problem + (suggestion.isEmpty() ? "; its columns are " + list(names(fields)) : suggestion));
        }
        log.log(Log.Level.WARN, problem + ", so those values are not loaded");
    }

    private void checkTableIsFilled(Log log) {
        List<TableFieldSchema> empty = fields.stream()
                .filter(field -> !isFilled(field) && field.getDefaultValueExpression() == null)
                .toList();
        List<TableFieldSchema> required =
                empty.stream().filter(Fields::isRequired).toList();
        if (!required.isEmpty()) {
            throw new JobException(
                    "the input has no column " + list(names(required)) + ", which " + table + " requires");
        }
        if (!empty.isEmpty()) {
            log.log(
                    Log.Level.WARN,
                    "The input has no column " + list(names(empty)) + ", so " + table + " gets NULL there");
        }
    }

    private boolean isFilled(TableFieldSchema field) {
        return sources.containsKey(ColumnNames.key(field.getName()));
    }

    private static List<String> names(List<TableFieldSchema> fields) {
        return fields.stream().map(TableFieldSchema::getName).toList();
    }

    private static String list(List<String> names) {
        return names.stream().limit(MAX_NAMES_SHOWN).map(Messages::quote).collect(Collectors.joining(", "))
                + (names.size() > MAX_NAMES_SHOWN ? " and " + (names.size() - MAX_NAMES_SHOWN) + " more" : "");
    }
}
