package dev.millrace.testkit.google.bigquery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.schema.TableSchema;
import java.util.Map;

/// One version of a table. The `properties` are the members of its REST form other than the schema and the figures,
/// and must not be changed. The `policies` are the filters of its row access policies, by ID.
public record StoredTable(ObjectNode properties, TableSchema schema, Rows rows, Map<String, String> policies) {
    public Layout layout() {
        return Layout.parse(properties);
    }

    public String type() {
        if (properties.has("view")) {
            return "VIEW";
        }
        return properties.has("externalDataConfiguration") ? "EXTERNAL" : "TABLE";
    }

    public StoredTable withRows(Rows newRows) {
        return new StoredTable(properties, schema, newRows, policies);
    }

    public ObjectNode toJson(TableId id) {
        ObjectNode json = properties
                .deepCopy()
                .put("kind", "bigquery#table")
                .put("id", id.toString())
                .put("type", type())
                .put("numRows", Long.toString(rows.count(id.decorator())))
                .put("numBytes", Long.toString(rows.bytes()));
        json.set("tableReference", id.toJson());
        return schema.isEmpty() ? json : json.set("schema", schema.toJson());
    }
}
