package dev.millrace.google.bigquery.api;

import static java.util.Objects.requireNonNullElse;

import com.google.api.client.http.HttpResponseException;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.bigquery.Bigquery;
import com.google.api.services.bigquery.model.Dataset;
import com.google.api.services.bigquery.model.DatasetReference;
import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableList;
import com.google.api.services.bigquery.model.TableReference;
import com.google.api.services.bigquery.model.TestIamPermissionsRequest;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.client.GoogleClient;
import dev.millrace.google.client.Refusals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The requests on datasets and tables. Every name has its project. Safe for many threads.
public final class Tables {
    private final Bigquery api;
    private final Retrier retrier;

    public Tables(GoogleClient client) {
        this(client.bigQuery(), client.retrier());
    }

    private Tables(Bigquery api, Retrier retrier) {
        this.api = api;
        this.retrier = retrier;
    }

    /// The same requests, ended by another signal than the job's cancellation.
    public Tables until(Cancellation stop) {
        return new Tables(api, retrier.until(stop));
    }

    public static TableReference reference(TableName name) {
        return new TableReference()
                .setProjectId(name.project())
                .setDatasetId(name.dataset())
                .setTableId(name.table());
    }

    public Optional<Dataset> datasetOf(TableName name) {
        return retrier.run(
                "look up the dataset " + name.describeDataset(),
                () -> GoogleClient.ifFound(api.datasets().get(name.project(), name.dataset())::execute));
    }

    /// Does nothing if it exists.
    public void createDatasetOf(TableName name, Dataset settings) {
        settings.setDatasetReference(
                new DatasetReference().setProjectId(name.project()).setDatasetId(name.dataset()));
        retrier.run(
                "create the dataset " + name.describeDataset(),
                () -> GoogleClient.unless(
                        HttpStatusCodes.STATUS_CODE_CONFLICT,
                        api.datasets().insert(name.project(), settings)::execute));
    }

    public Optional<Table> find(TableName name) {
        return retrier.run(
                "look up " + name,
                () -> GoogleClient.ifFound(api.tables().get(name.project(), name.dataset(), name.table())::execute));
    }

    /// Does nothing if it exists, as it may after an attempt whose answer was lost.
    ///
    /// @param purpose names the table to the user
    public void create(TableName name, Table definition, String purpose) {
        definition.setTableReference(reference(name));
        retrier.run(
                "create " + purpose,
                () -> GoogleClient.unless(
                        HttpStatusCodes.STATUS_CODE_CONFLICT,
                        api.tables().insert(name.project(), name.dataset(), definition)::execute));
    }

    /// Changes the properties that `changes` has.
    public void patch(TableName name, Table changes) {
        retrier.run(
                "update " + name,
                () -> api.tables()
                        .patch(name.project(), name.dataset(), name.table(), changes)
                        .execute());
    }

    /// Does nothing if the table or partition does not exist.
    public void delete(TableName name) {
        delete(name, retrier);
    }

    /// As [#delete], but also after the job has been cancelled.
    public void cleanUp(TableName name) {
        delete(name, retrier.forCleaningUp());
    }

    /// The tables in the dataset of `sibling` that are older than `time`.
    public List<TableName> madeBefore(Instant time, TableName sibling) {
        List<TableName> names = new ArrayList<>();
        String next = null;
        do {
            String token = next;
            TableList page = retrier.run(
                    "list the tables of " + sibling.describeDataset(),
                    () -> api.tables()
                            .list(sibling.project(), sibling.dataset())
                            .setPageToken(token)
                            .execute());
            Stream.ofNullable(page.getTables())
                    .flatMap(List::stream)
                    .filter(table -> table.getCreationTime() < time.toEpochMilli())
                    .forEach(table ->
                            names.add(sibling.sibling(table.getTableReference().getTableId())));
            next = page.getNextPageToken();
        } while (next != null);
        return names;
    }

    private void delete(TableName name, Retrier policy) {
        policy.run(
                "delete " + name,
                () -> GoogleClient.ifFound(() -> {
                    api.tables()
                            .delete(name.project(), name.dataset(), name.table())
                            .execute();
                    return true;
                }));
    }

    /// Fails if BigQuery says that a permission on the table is missing.
    public void requirePermissions(TableName name, String... wanted) {
        String resource = "projects/" + name.project() + "/datasets/" + name.dataset() + "/tables/" + name.table();
        var question = new TestIamPermissionsRequest().setPermissions(List.of(wanted));
        List<String> held = retrier.run(
                "check the permissions on " + name,
                () -> requireNonNullElse(
                        api.tables()
                                .testIamPermissions(resource, question)
                                .execute()
                                .getPermissions(),
                        List.of()));
        for (String permission : wanted) {
            if (!held.contains(permission)) {
                throw new JobException("cannot write to " + name + ": the permission " + permission + " is missing");
            }
        }
    }

    /// Returns nothing if they may not be listed.
    public Optional<Boolean> hasRowAccessPolicies(TableName name) {
        return retrier.run("list the row access policies of " + name, () -> {
            try {
                var policies = api.rowAccessPolicies()
                        .list(name.project(), name.dataset(), name.table())
                        .execute()
                        .getRowAccessPolicies();
                return Optional.of(policies != null && !policies.isEmpty());
            } catch (HttpResponseException refusal) {
                if (Refusals.isDenial(refusal)) {
                    return Optional.empty();
                }
                throw refusal;
            }
        });
    }
}
