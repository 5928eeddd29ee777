package dev.millrace.testkit.google.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import java.util.List;
import java.util.Locale;

/// A table's partitioning, and its clustering columns in lower case.
public record Layout(Partitioning partitioning, List<String> clustering) {
    public static final Layout PLAIN = new Layout(new Partitioning.None(), List.of());

    private static final int CLUSTERING_COLUMNS = 4;

    /// Reads the layout of a table or of a load configuration.
    public static Layout parse(JsonNode parent) {
        List<String> clustering = Json.strings(parent.path("clustering").path("fields")).stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
        return new Layout(partitioning(parent), clustering);
    }

    /// Copies the members that [#parse] reads.
    public static ObjectNode copy(JsonNode from, ObjectNode to) {
        return Json.copy(from, to, "timePartitioning", "rangePartitioning", "clustering");
    }

    private static Partitioning partitioning(JsonNode parent) {
        JsonNode time = parent.path("timePartitioning");
        JsonNode range = parent.path("rangePartitioning");
        if (time.isObject() && range.isObject()) {
            throw ApiException.invalid("Only one of timePartitioning and rangePartitioning may be given.");
        }
        if (time.isObject()) {
            return new Partitioning.ByTime(
                    Json.choice(time, "type", "DAY", "HOUR", "MONTH", "YEAR"),
                    time.path("field").asText("").toLowerCase(Locale.ROOT));
        }
        if (!range.isObject()) {
            return new Partitioning.None();
        }
        var byRange = new Partitioning.ByRange(
                Json.required(range, "field").toLowerCase(Locale.ROOT),
                range.at("/range/start").asLong(),
                range.at("/range/end").asLong(),
                range.at("/range/interval").asLong());
        if (byRange.interval() <= 0 || byRange.end() <= byRange.start()) {
            throw ApiException.invalid("Invalid range partitioning: " + range);
        }
        return byRange;
    }

    public boolean isPartitioned() {
        return !(partitioning instanceof Partitioning.None);
    }

    public boolean isByIngestionTime() {
        return isPartitioned() && partitioning.field().isEmpty();
    }

    /// Checks that the columns exist and have types that allow it.
    public void check(TableSchema schema) {
        if (!partitioning.field().isEmpty()) {
            FieldType type = typeOf(partitioning.field(), schema, "partitioning");
            boolean fits = partitioning instanceof Partitioning.ByTime time
                    ? type == FieldType.TIMESTAMP
                            || type == FieldType.DATETIME
                            || (type == FieldType.DATE && !time.unit().equals("HOUR"))
                    : type == FieldType.INTEGER;
            if (!fits) {
                throw ApiException.invalid("The field specified for partitioning cannot be of type " + type);
            }
        }
        if (clustering.size() > CLUSTERING_COLUMNS) {
            throw ApiException.invalid("Too many clustering fields: " + clustering.size());
        }
        for (String name : clustering) {
            FieldType type = typeOf(name, schema, "clustering");
            switch (type) {
                case FLOAT, BYTES, TIME, JSON, INTERVAL, RECORD ->
                    throw ApiException.invalid("The field specified for clustering cannot be of type " + type);
                default -> {}
            }
        }
    }

    private static FieldType typeOf(String name, TableSchema schema, String purpose) {
        return schema.find(name)
                .filter(field -> field.mode() != Field.Mode.REPEATED)
                .orElseThrow(() -> ApiException.invalid(
                        "The field specified for " + purpose + " cannot be found in the schema: " + name))
                .type();
    }

    /// An empty decorator addresses the whole table, and always fits.
    public void checkDecorator(String decorator) {
        if (!decorator.isEmpty() && !partitioning.isPartition(decorator)) {
            throw ApiException.invalid("The partition decorator $" + decorator + " does not fit " + partitioning);
        }
    }

    public void checkSame(Layout input) {
        if (!equals(input)) {
            throw ApiException.invalid("Incompatible table partitioning specification. Expects " + this
                    + ", but input partitioning specification is " + input);
        }
    }
}
