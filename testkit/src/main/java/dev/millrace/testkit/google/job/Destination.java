package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.bigquery.Rows;
import dev.millrace.testkit.google.bigquery.StoredTable;
import dev.millrace.testkit.google.bigquery.TableId;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// The table that a job writes, and its dispositions.
final class Destination {
    static final String APPEND = "WRITE_APPEND";
    static final String EMPTY = "WRITE_EMPTY";
    static final String TRUNCATE = "WRITE_TRUNCATE";
    static final String TRUNCATE_DATA = "WRITE_TRUNCATE_DATA";

    private final Backend backend;
    private final TableId id;
    private final boolean creates;
    private final String write;

    /// The first of the `dispositions` is the default.
    Destination(JsonNode configuration, Backend backend, String... dispositions) {
        this.backend = backend;
        this.id = TableId.of(configuration.path("destinationTable"));
        this.creates = Json.choice(configuration, "createDisposition", "CREATE_IF_NEEDED", "CREATE_NEVER")
                .equals("CREATE_IF_NEEDED");
        this.write = Json.choice(configuration, "writeDisposition", dispositions);
    }

    TableId id() {
        return id;
    }

    String write() {
        return write;
    }

    /// Whether an existing table loses its schema, constraints and row access policies.
    boolean replacesTable() {
        return write.equals(TRUNCATE) && !id.isPartition();
    }

    void checkPermissions() {
        backend.permissions().require("bigquery.tables.updateData", "Table " + id);
        if (creates && backend.catalog().find(id).isEmpty()) {
            backend.permissions().require("bigquery.tables.create", "Dataset " + id.dataset());
        }
    }

    void spendModification() {
        if (backend.catalog()
                .find(id)
                .filter(table -> table.layout().isPartitioned())
                .isEmpty()) {
            backend.quotas().spend(Limit.TABLE_MODIFICATIONS_PER_DAY, id, 1);
        }
    }

    /// The table as it is now, if the dispositions allow writing it.
    Optional<StoredTable> current() {
        Optional<StoredTable> table = backend.catalog().find(id);
        if (table.isEmpty() && !creates) {
            throw ApiException.notFound("Not found: Table " + id);
        }
        table.ifPresent(existing -> {
            if (!existing.type().equals("TABLE")) {
                throw ApiException.invalid(
                        id + " is not allowed for this operation because it is a " + existing.type());
            }
            if (write.equals(EMPTY) && existing.rows().count(id.decorator()) > 0) {
                throw new ApiException(409, "duplicate", "Already Exists: Table " + id);
            }
        });
        return table;
    }

    /// Writes `added`, which stays the caller's. A new table gets the `template` as its properties, and a replaced one
    /// gets its constraints. The caller holds the catalog's lock.
    void commit(TableSchema schema, ObjectNode template, Rows added) throws IOException {
        Optional<StoredTable> old = current();
        ObjectNode properties =
                old.map(StoredTable::properties).orElse(template).deepCopy();
        Map<String, String> policies = old.map(StoredTable::policies).orElse(Map.of());
        if (replacesTable()) {
            properties.remove("tableConstraints");
            Json.copy(template, properties, "tableConstraints");
            policies = Map.of();
        }
        countWrite(Layout.parse(properties), added);
        Rows rows = old.isEmpty()
                ? Rows.concatenate(List.of(added), backend.disk())
                : merge(old.get().rows(), added);
        try {
            backend.catalog().put(id, new StoredTable(properties, schema, rows, policies));
        } catch (ApiException e) {
            rows.delete();
            throw e;
        }
    }

    private void countWrite(Layout layout, Rows added) {
        int touched = added.partitions().size();
        backend.limits().check(Limit.PARTITIONS_PER_JOB, touched, "partitions produced by a job");
        backend.quotas().countOperation(id, layout);
        Limit daily = layout.isByIngestionTime()
                ? Limit.INGESTION_PARTITION_MODIFICATIONS_PER_DAY
                : Limit.COLUMN_PARTITION_MODIFICATIONS_PER_DAY;
        backend.quotas().spend(daily, id, touched);
    }

    private Rows merge(Rows old, Rows added) throws IOException {
        Disk disk = backend.disk();
        if (write.equals(APPEND) || write.equals(EMPTY)) {
            return Rows.concatenate(List.of(old, added), disk);
        }
        if (!id.isPartition()) {
            return Rows.concatenate(List.of(added), disk);
        }
        Rows others = old.select(key -> !key.equals(id.decorator()), disk);
        try {
            return Rows.concatenate(List.of(others, added), disk);
        } finally {
            others.delete();
        }
    }
}
