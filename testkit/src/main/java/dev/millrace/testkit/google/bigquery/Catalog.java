package dev.millrace.testkit.google.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.auth.Identity;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/// All datasets and tables. Callers that need several steps to be atomic synchronise on it.
///
/// Each table's rows also appear as `DATASET/TABLE.ndjson`, so a dataset's name is unique across projects.
public final class Catalog {
    /// As a dataset's owner, makes it reachable under every project ID.
    public static final String ANY_PROJECT = "*";

    private static final int FILE_NAME_BYTES = 240;

    private record Dataset(String owner, ObjectNode resource, NavigableMap<String, StoredTable> tables) {}

    private final Path directory;
    private final Disk disk;
    private final Limits limits;
    private final InstantSource clock;
    private final Map<String, Dataset> datasets = new HashMap<>();
    private long versions;

    /// Removes the tables that an earlier run left in `directory`.
    public Catalog(Path directory, Disk disk, Limits limits, InstantSource clock) throws IOException {
        this.directory = Files.createDirectories(directory);
        this.disk = disk;
        this.limits = limits;
        this.clock = clock;
        try (Stream<Path> files = Files.walk(directory, 2)) {
            files.filter(file -> file.toString().endsWith(".ndjson")).toList().forEach(Disk::delete);
        }
    }

    public synchronized void createDataset(String project, String name, ObjectNode given) throws IOException {
        if (!name.matches("\\w{1,1024}")) {
            throw ApiException.invalid("Invalid dataset ID \"" + name + "\".");
        }
        if (datasets.containsKey(name)) {
            throw new ApiException(409, "duplicate", "Already Exists: Dataset " + project + ":" + name);
        }
        ObjectNode resource = given.deepCopy()
                .put("kind", "bigquery#dataset")
                .put("location", given.path("location").asText("US"))
                .put("creationTime", Long.toString(clock.millis()));
        if (!resource.hasNonNull("access")) {
            resource.putArray("access").addObject().put("role", "OWNER").put("userByEmail", Identity.EMAIL);
        }
        Files.createDirectories(directory.resolve(fileName(name)));
        datasets.put(name, new Dataset(project, resource, new TreeMap<>()));
    }

    private Dataset dataset(String project, String name) {
        Dataset dataset = datasets.get(name);
        if (dataset == null || !(dataset.owner.equals(project) || dataset.owner.equals(ANY_PROJECT))) {
            throw ApiException.notFound("Not found: Dataset " + project + ":" + name);
        }
        for (var entry : new TreeMap<>(dataset.tables).entrySet()) {
            if (entry.getValue().properties().path("expirationTime").asLong(Long.MAX_VALUE) <= clock.millis()) {
                remove(dataset, new TableId(project, name, entry.getKey(), ""));
            }
        }
        return dataset;
    }

    /// The project that holds the dataset, which may be [#ANY_PROJECT].
    public synchronized String owner(String dataset) {
        Dataset found = datasets.get(dataset);
        return found == null ? Identity.PROJECT : found.owner;
    }

    public synchronized ObjectNode datasetResource(String project, String name) {
        ObjectNode resource = dataset(project, name).resource.deepCopy().put("id", project + ":" + name);
        resource.putObject("datasetReference").put("projectId", project).put("datasetId", name);
        return resource;
    }

    public String location(TableId id) {
        return datasetResource(id.project(), id.dataset()).path("location").asText();
    }

    public synchronized NavigableSet<String> tableNames(String project, String dataset) {
        return new TreeSet<>(dataset(project, dataset).tables.keySet());
    }

    public synchronized Optional<StoredTable> find(TableId id) {
        return Optional.ofNullable(dataset(id.project(), id.dataset()).tables.get(id.table()));
    }

    /// Also checks that the decorator fits the table.
    public StoredTable get(TableId id) {
        StoredTable table = find(id).orElseThrow(() -> ApiException.notFound("Not found: Table " + id));
        table.layout().checkDecorator(id.decorator());
        return table;
    }

    /// Creates or replaces a table, and takes over its rows. The rows that it had before are deleted.
    public synchronized StoredTable put(TableId id, StoredTable table) throws IOException {
        Dataset dataset = dataset(id.project(), id.dataset());
        StoredTable old = dataset.tables.get(id.table());
        check(table);
        String now = Long.toString(clock.millis());
        ObjectNode properties = table.properties()
                .deepCopy()
                .put("etag", "version-" + ++versions)
                .put("location", dataset.resource.path("location").asText())
                .put("lastModifiedTime", now);
        if (old == null) {
            properties.put("creationTime", now);
            long lifetime = dataset.resource.path("defaultTableExpirationMs").asLong();
            if (lifetime > 0 && !properties.has("expirationTime")) {
                properties.put("expirationTime", Long.toString(clock.millis() + lifetime));
            }
        }
        if (old == null || !old.rows().equals(table.rows())) {
            Path link = disk.link(table.rows().file());
            Files.move(link, published(id), StandardCopyOption.ATOMIC_MOVE);
            // Renaming a link onto another link to the same file leaves both.
            Disk.delete(link);
            Optional.ofNullable(old).ifPresent(replaced -> replaced.rows().delete());
        }
        var stored = new StoredTable(properties, table.schema(), table.rows(), table.policies());
        dataset.tables.put(id.table(), stored);
        return stored;
    }

    private void check(StoredTable table) {
        table.schema().check(limits);
        table.layout().check(table.schema());
        limits.check(Limit.PARTITIONS_PER_TABLE, table.rows().partitions().size(), "partitions in a table");
        limits.check(
                Limit.TABLE_DESCRIPTION_CHARACTERS,
                table.properties().path("description").asText().length(),
                "characters in a description");
    }

    /// Creates an empty table from its REST form.
    public synchronized StoredTable create(TableId id, JsonNode resource) throws IOException {
        if (id.isPartition()) {
            throw ApiException.invalid("A table cannot be created with a partition decorator.");
        }
        if (find(id).isPresent()) {
            throw new ApiException(409, "duplicate", "Already Exists: Table " + id);
        }
        TableSchema schema = TableSchema.parse(resource.path("schema"), limits);
        ObjectNode properties = TableProperties.patch(Json.object(), resource);
        return put(id, new StoredTable(properties, schema, Rows.concatenate(List.of(), disk), Map.of()));
    }

    /// Deletes the table, or the partition that the decorator names.
    public synchronized void delete(TableId id) throws IOException {
        StoredTable table = get(id);
        if (id.isPartition()) {
            put(id, table.withRows(table.rows().select(key -> !key.equals(id.decorator()), disk)));
        } else {
            remove(dataset(id.project(), id.dataset()), id);
        }
    }

    /// A copy of the rows of a table or a partition, which later changes leave alone. The caller deletes it.
    public synchronized Rows snapshot(TableId id) throws IOException {
        Rows rows = get(id).rows();
        return id.isPartition() ? rows.select(id.decorator()::equals, disk) : Rows.concatenate(List.of(rows), disk);
    }

    private void remove(Dataset dataset, TableId id) {
        requireNonNull(dataset.tables.remove(id.table())).rows().delete();
        Disk.delete(published(id));
    }

    private Path published(TableId id) {
        return directory.resolve(fileName(id.dataset())).resolve(fileName(id.table()) + ".ndjson");
    }

    /// A name that the file system cannot hold is replaced by a digest of it.
    private String fileName(String name) {
        byte[] bytes = name.getBytes(UTF_8);
        String digest = UUID.nameUUIDFromBytes(bytes).toString();
        try {
            return bytes.length > FILE_NAME_BYTES
                    ? digest
                    : directory.getFileSystem().getPath(name).toString();
        } catch (InvalidPathException _) {
            return digest;
        }
    }
}
