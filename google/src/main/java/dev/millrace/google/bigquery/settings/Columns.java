package dev.millrace.google.bigquery.settings;

import dev.millrace.google.bigquery.rows.Conversion;
import dev.millrace.google.bigquery.schema.TableColumn;
import dev.millrace.google.bigquery.schema.TableName;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What the table's columns are, and how the input's values become theirs.
///
/// @param types by input column, where the default does not suit
/// @param conversions by input column, where the standard does not suit
/// @param schemaJson a JSON array of BigQuery's fields, which takes the place of `types`
/// @param template a table whose columns take the place of `types`
/// @param positional whether the input's columns fill those of `schemaJson` or `template` in order if no name matches
/// @param dropUnknown whether input columns that the table lacks are left out, rather than refused
/// @param payload the input column that holds each row as a JSON object; the others are then left out
public record Columns(
        Map<String, TableColumn> types,
        Map<String, Conversion> conversions,
        @Nullable String schemaJson,
        @Nullable TableName template,
        boolean positional,
        boolean dropUnknown,
        Set<Update> updates,
        @Nullable String payload)
        implements Serializable {
    public static final Columns DEFAULT = new Columns(Map.of(), Map.of(), null, null, false, false, Set.of());

    /// How the columns of a table that keeps its rows may change.
    public enum Update {
        ALLOW_FIELD_ADDITION,
        ALLOW_FIELD_RELAXATION
    }

    public Columns(
            Map<String, TableColumn> types,
            Map<String, Conversion> conversions,
            @Nullable String schemaJson,
            @Nullable TableName template,
            boolean positional,
            boolean dropUnknown,
            Set<Update> updates) {
        this(types, conversions, schemaJson, template, positional, dropUnknown, updates, null);
    }

    public Columns {
        types = Map.copyOf(types);
        conversions = Map.copyOf(conversions);
        updates = Set.copyOf(updates);
    }
}
