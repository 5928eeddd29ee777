package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.auth.Identity;
import dev.millrace.testkit.google.bigquery.Catalog;
import dev.millrace.testkit.google.bigquery.Rows;
import dev.millrace.testkit.google.bigquery.StoredTable;
import dev.millrace.testkit.google.bigquery.TableId;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.disk.Spool;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.job.Backend;
import dev.millrace.testkit.google.job.Jobs;
import dev.millrace.testkit.google.job.RecordedJob;
import dev.millrace.testkit.google.load.FileLoader;
import dev.millrace.testkit.google.load.LoadOptions;
import dev.millrace.testkit.google.load.SourceFile;
import dev.millrace.testkit.google.load.Target;
import dev.millrace.testkit.google.settings.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.TreeMap;

/// A test's direct access to BigQuery, past authentication, permissions, quotas and faults.
///
/// A row is one line of compact JSON, with its keys in the table's order. SQL NULL and an empty array are absent keys.
///
/// | Type | Canonical form |
/// | --- | --- |
/// | INTEGER, BOOLEAN, STRING | `-12`, of any size; `true`; `"text"` |
/// | FLOAT | `1.0` or `1.0E21`, as [Double#toString] has it; `"NaN"`, `"Infinity"`, `"-Infinity"` |
/// | NUMERIC, BIGNUMERIC | `"1.5"`: plain, with no trailing zeros |
/// | BYTES | `"AAE="` |
/// | DATE, TIME | `"2024-01-31"`, `"12:00:00.000000"` |
/// | DATETIME | `"2024-01-31 12:00:00.000000"` |
/// | TIMESTAMP | `"2024-01-31T12:00:00.000000Z"` |
/// | JSON | The value itself, with sorted keys; `null` is JSON's null |
/// | GEOGRAPHY, INTERVAL | The text that was loaded |
/// | RECORD, REPEATED | An object, an array |
public final class BigQueryView {
    private interface Step<T> {
        T run() throws IOException;
    }

    private final Backend backend;
    private final Catalog catalog;
    private final Jobs jobs;

    BigQueryView(Backend backend, Jobs jobs) {
        this.backend = backend;
        this.catalog = backend.catalog();
        this.jobs = jobs;
    }

    public void createDataset(String name) {
        createDataset(name, GoogleStandIn.REGION);
    }

    public void createDataset(String name, String location) {
        createDataset(
                Identity.PROJECT, name, Json.object().put("location", location).toString());
    }

    /// The `resource` is REST JSON, and the `project` may be `*` for any. A dataset's name is unique across projects,
    /// so the other methods need none.
    public void createDataset(String project, String name, String resource) {
        locked(() -> {
            catalog.createDataset(project, name, Json.parse(resource));
            return name;
        });
    }

    /// The dataset's REST resource.
    public JsonNode dataset(String name) {
        return catalog.datasetResource(catalog.owner(name), name);
    }

    /// The `resource` is REST JSON, such as `{"schema": {"fields": [{"name": "id", "type": "INTEGER"}]}}`.
    public void createTable(String dataset, String table, String resource, String... rows) {
        locked(() -> catalog.create(id(dataset, table), Json.parse(resource)));
        if (rows.length > 0) {
            addRows(dataset, table, rows);
        }
    }

    /// Appends rows that are in canonical form or in any that NDJSON loads take. The `table` may have a decorator.
    public void addRows(String dataset, String table, String... rows) {
        TableId id = id(dataset, table);
        Disk disk = backend.disk();
        locked(() -> {
            StoredTable old = catalog.get(id);
            Blob text =
                    Spool.store(new ByteArrayInputStream(String.join("\n", rows).getBytes(UTF_8)), disk);
            try {
                Rows added = new FileLoader(List.of(new SourceFile("rows", text)), LoadOptions.CANONICAL, new Limits())
                        .read(
                                new Target(old.schema(), old.schema(), old.layout(), id.decorator()),
                                backend.clock().instant(),
                                disk)
                        .rows();
                Rows all = Rows.concatenate(List.of(old.rows(), added), disk);
                added.delete();
                return catalog.put(id, old.withRows(all));
            } catch (ApiException e) {
                throw new IllegalArgumentException(e.getMessage() + " " + e.details(), e);
            } finally {
                text.delete();
            }
        });
    }

    /// The policy is listed, and dropped by `WRITE_TRUNCATE`. It hides no rows.
    public void addRowAccessPolicy(String dataset, String table, String policyId, String filter) {
        TableId id = id(dataset, table);
        locked(() -> {
            StoredTable old = catalog.get(id);
            var policies = new TreeMap<>(old.policies());
            policies.put(policyId, filter);
            return catalog.put(id, new StoredTable(old.properties(), old.schema(), old.rows(), policies));
        });
    }

    /// The IDs of the table's policies.
    public List<String> rowAccessPolicies(String dataset, String table) {
        return List.copyOf(catalog.get(id(dataset, table)).policies().keySet());
    }

    public void deleteTable(String dataset, String table) {
        locked(() -> {
            catalog.delete(id(dataset, table));
            return table;
        });
    }

    /// The names of the dataset's tables, in order.
    public List<String> tables(String dataset) {
        return List.copyOf(catalog.tableNames(catalog.owner(dataset), dataset));
    }

    /// The table's REST resource.
    public JsonNode table(String dataset, String table) {
        TableId id = id(dataset, table);
        return catalog.get(id).toJson(id);
    }

    /// The rows of a table, or of a partition such as `t$20240131`, in canonical form and in no particular order.
    public List<String> rows(String dataset, String table) {
        return locked(() -> {
            Rows rows = catalog.snapshot(id(dataset, table));
            try {
                return Files.readAllLines(rows.file());
            } finally {
                rows.delete();
            }
        });
    }

    /// Every job that was accepted, in order, as it is now.
    public List<RecordedJob> jobs() {
        return jobs.recorded();
    }

    /// Lets the jobs that a fault holds go on.
    public void releaseJobs() {
        jobs.release();
    }

    /// Waits until every job so far is done, and returns them all.
    public List<RecordedJob> awaitJobs() {
        try {
            jobs.awaitDone();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        return jobs();
    }

    private TableId id(String dataset, String table) {
        return TableId.of(catalog.owner(dataset), dataset, table);
    }

    private <T> T locked(Step<T> step) {
        synchronized (catalog) {
            try {
                return step.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
