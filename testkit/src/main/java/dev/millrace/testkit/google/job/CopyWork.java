package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.bigquery.Rows;
import dev.millrace.testkit.google.bigquery.StoredTable;
import dev.millrace.testkit.google.bigquery.TableId;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.schema.SchemaRules;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// A copy of tables or partitions. Sources and destination must be partitioned and clustered alike.
final class CopyWork implements Work {
    private final Backend backend;
    private final Destination destination;
    private final List<TableId> sources;

    CopyWork(JsonNode copy, Backend backend) {
        this.backend = backend;
        this.destination = new Destination(copy, backend, Destination.EMPTY, Destination.APPEND, Destination.TRUNCATE);
        if (!copy.path("operationType").asText("COPY").equals("COPY") || copy.hasNonNull("destinationExpirationTime")) {
            throw ApiException.violation("The stand-in makes only plain copies, with no expiry.");
        }
        if (copy.hasNonNull("sourceTable") != copy.path("sourceTables").isEmpty()) {
            throw ApiException.invalid("A copy must have either sourceTable or sourceTables.");
        }
        this.sources = copy.hasNonNull("sourceTable")
                ? List.of(TableId.of(copy.path("sourceTable")))
                : copy.path("sourceTables").valueStream().map(TableId::of).toList();
        backend.limits().check(Limit.COPY_SOURCES, sources.size(), "source tables");
        String location = backend.catalog().location(destination.id());
        for (TableId source : sources) {
            backend.permissions().require("bigquery.tables.getData", "Table " + source);
            if (!backend.catalog().location(source).equalsIgnoreCase(location)) {
                throw ApiException.invalid("Cannot read and write in different locations: " + source);
            }
        }
    }

    @Override
    public String kind() {
        return "copy";
    }

    @Override
    public Destination destination() {
        return destination;
    }

    @Override
    public boolean isCancellable() {
        return false;
    }

    @Override
    public void spendQuotas(String project) {
        backend.quotas().spend(Limit.COPIES_PER_PROJECT_PER_DAY, project, 1);
        destination.spendModification();
    }

    @Override
    public void run(JobState job) throws IOException {
        var scratch = new ArrayList<Rows>();
        synchronized (backend.catalog()) {
            try {
                StoredTable model = checkSources();
                TableSchema schema = resultingSchema(model);
                for (TableId source : sources) {
                    scratch.add(backend.catalog().snapshot(source));
                }
                scratch.add(Rows.concatenate(scratch, backend.disk()));
                if (destination.id().isPartition()) {
                    scratch.add(intoPartition(scratch.getLast(), model.layout()));
                }
                ObjectNode template = Layout.copy(model.properties(), Json.object());
                destination.commit(
                        schema, Json.copy(model.properties(), template, "tableConstraints"), scratch.getLast());
                job.copied(scratch.getLast());
            } finally {
                scratch.forEach(Rows::delete);
            }
        }
    }

    /// Returns the first, which all the others are like.
    private StoredTable checkSources() {
        StoredTable model = backend.catalog().get(sources.getFirst());
        for (TableId id : sources) {
            StoredTable source = backend.catalog().get(id);
            if (!source.type().equals("TABLE")) {
                throw ApiException.invalid(id + " is not allowed for this operation because it is a " + source.type());
            }
            SchemaRules.checkCopy(source.schema(), model.schema(), false);
            model.layout().checkSame(source.layout());
        }
        return model;
    }

    private TableSchema resultingSchema(StoredTable source) {
        Optional<StoredTable> table = destination.current();
        table.ifPresent(existing -> existing.layout().checkSame(source.layout()));
        TableSchema schema = table.filter(_ -> !destination.replacesTable())
                .map(StoredTable::schema)
                .filter(kept -> !kept.isEmpty())
                .orElse(source.schema());
        SchemaRules.checkCopy(source.schema(), schema, true);
        return schema;
    }

    private Rows intoPartition(Rows rows, Layout layout) throws IOException {
        String decorator = destination.id().decorator();
        layout.checkDecorator(decorator);
        if (!layout.isByIngestionTime() && rows.count(decorator) != rows.count()) {
            throw ApiException.invalid(
                    "Some rows belong to different partitions rather than destination partition " + decorator);
        }
        return rows.repartition(_ -> Optional.of(decorator), backend.disk());
    }
}
