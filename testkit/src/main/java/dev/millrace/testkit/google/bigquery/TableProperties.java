package dev.millrace.testkit.google.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/// The members of a table's REST form that a client may write, apart from the schema.
final class TableProperties {
    private static final List<String> WRITABLE = List.of(
            "description",
            "friendlyName",
            "labels",
            "expirationTime",
            "timePartitioning",
            "rangePartitioning",
            "clustering",
            "requirePartitionFilter",
            "tableConstraints",
            "encryptionConfiguration",
            "defaultCollation",
            "defaultRoundingMode",
            "resourceTags",
            "view",
            "externalDataConfiguration");

    private TableProperties() {}

    /// Returns `old` with the changes: objects are merged, and null removes a member.
    static ObjectNode patch(ObjectNode old, JsonNode changes) {
        ObjectNode patched = old.deepCopy();
        WRITABLE.stream().filter(changes::has).forEach(name -> merge(patched, name, changes.path(name)));
        return patched;
    }

    private static void merge(ObjectNode parent, String name, JsonNode change) {
        if (change.isNull()) {
            parent.remove(name);
        } else if (change.isObject()) {
            ObjectNode member = parent.withObjectProperty(name);
            change.forEachEntry((inner, value) -> merge(member, inner, value));
        } else {
            parent.set(name, change.deepCopy());
        }
    }
}
