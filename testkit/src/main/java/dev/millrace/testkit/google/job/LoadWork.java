package dev.millrace.testkit.google.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.bigquery.Rows;
import dev.millrace.testkit.google.bigquery.StoredTable;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.load.FileLoader;
import dev.millrace.testkit.google.load.LoadOptions;
import dev.millrace.testkit.google.load.SourceFile;
import dev.millrace.testkit.google.load.Target;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.schema.SchemaRules;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// A load, from Cloud Storage or from bytes uploaded with the job.
final class LoadWork implements Work {
    private static final String ADDITION = "ALLOW_FIELD_ADDITION";
    private static final String RELAXATION = "ALLOW_FIELD_RELAXATION";

    private final Backend backend;
    private final Optional<Blob> upload;
    private final Destination destination;
    private final LoadOptions options;
    private final SourceUris uris;
    private final TableSchema explicit;
    private final List<String> updates;
    private final ObjectNode template;
    private final Layout declared;

    LoadWork(JsonNode load, Optional<Blob> upload, Backend backend) {
        this.backend = backend;
        this.upload = upload;
        this.destination = new Destination(
                load, backend, Destination.APPEND, Destination.EMPTY, Destination.TRUNCATE, Destination.TRUNCATE_DATA);
        this.options = LoadOptions.parse(load);
        this.uris = new SourceUris(Json.strings(load.path("sourceUris")), backend);
        this.explicit = TableSchema.parse(load.path("schema"), backend.limits());
        this.updates = Json.strings(load.path("schemaUpdateOptions"));
        this.template = Layout.copy(load, Json.object());
        this.declared = Layout.parse(load);
        Json.copy(load.path("destinationTableProperties"), template, "description", "friendlyName", "labels");
        if (load.path("sourceUris").isEmpty() == upload.isEmpty()) {
            throw ApiException.invalid("A load must have either source URIs or uploaded data.");
        }
        if (!Set.of(ADDITION, RELAXATION).containsAll(updates)) {
            throw ApiException.invalid("Invalid value for schemaUpdateOptions: " + updates);
        }
        if (!updates.isEmpty()
                && (destination.replacesTable() || destination.write().equals(Destination.EMPTY))) {
            throw ApiException.invalid("Schema update options should only be specified with WRITE_APPEND or "
                    + "WRITE_TRUNCATE_DATA disposition, or with WRITE_TRUNCATE disposition on a table partition.");
        }
    }

    @Override
    public String kind() {
        return "load";
    }

    @Override
    public Destination destination() {
        return destination;
    }

    @Override
    public boolean isCancellable() {
        return true;
    }

    @Override
    public void spendQuotas(String project) {
        backend.quotas().spend(Limit.LOADS_PER_PROJECT_PER_DAY, project, 1);
        backend.quotas().spend(Limit.LOADS_PER_TABLE_PER_DAY, destination.id(), 1);
        destination.spendModification();
    }

    @Override
    public void run(JobState job) throws IOException {
        List<SourceFile> files =
                upload.map(blob -> List.of(new SourceFile("upload", blob))).orElseGet(uris::resolve);
        job.found(files);
        var loader = new FileLoader(files, options, backend.limits());
        job.split(loader.split());
        Optional<TableSchema> given = explicit.isEmpty() ? loader.ownSchema() : Optional.of(explicit);
        boolean committed = false;
        while (!committed) {
            Target target = plan(given);
            FileLoader.Loaded loaded = loader.read(target, backend.clock().instant(), backend.disk());
            try {
                job.checkNotStopped();
                committed = commit(target, given, loaded.rows());
            } finally {
                loaded.rows().delete();
            }
            if (committed) {
                job.loaded(loaded);
            }
        }
    }

    /// Declines if the table has changed so that the files must be read again.
    private boolean commit(Target target, Optional<TableSchema> given, Rows rows) throws IOException {
        synchronized (backend.catalog()) {
            if (!plan(given).equals(target)) {
                return false;
            }
            destination.commit(target.schema(), template, rows);
            return true;
        }
    }

    private Target plan(Optional<TableSchema> given) {
        Optional<StoredTable> table = destination.current();
        Optional<TableSchema> existing = table.map(StoredTable::schema).filter(schema -> !schema.isEmpty());
        TableSchema named = given.or(() -> existing)
                .orElseThrow(() -> ApiException.invalid("No schema specified on job or table."));
        var leave = new SchemaRules.Leave(updates.contains(ADDITION), updates.contains(RELAXATION), explicit.isEmpty());
        TableSchema schema = existing.filter(_ -> !destination.replacesTable())
                .map(kept -> SchemaRules.afterLoad(kept, named, leave))
                .orElse(named);
        Layout layout = table.map(StoredTable::layout).orElse(declared);
        if (!declared.equals(Layout.PLAIN)) {
            layout.checkSame(declared);
        }
        layout.check(schema);
        layout.checkDecorator(destination.id().decorator());
        return new Target(named, schema, layout, destination.id().decorator());
    }

    @Override
    public void release() {
        upload.ifPresent(Blob::delete);
    }
}
