package dev.millrace.testkit.google.bigquery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Page;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.util.NavigableSet;

/// `datasets.get`, `datasets.insert` and `tables.list`.
public final class DatasetRoutes {
    static final String DATASETS = "/bigquery/v2/projects/{}/datasets";

    private final Catalog catalog;
    private final Permissions permissions;
    private final Limits limits;

    public DatasetRoutes(Catalog catalog, Permissions permissions, Limits limits) {
        this.catalog = catalog;
        this.permissions = permissions;
        this.limits = limits;
    }

    public void addRoutes(Router router) {
        router.add("bigquery.datasets.get", "GET " + DATASETS + "/{}", this::get, "accessPolicyVersion", "datasetView");
        router.add("bigquery.datasets.insert", "POST " + DATASETS, this::insert, "accessPolicyVersion");
        router.add("bigquery.tables.list", "GET " + DATASETS + "/{}/tables", this::list, "maxResults", "pageToken");
    }

    private Response get(Request request) {
        permissions.require("bigquery.datasets.get", "Dataset " + request.pathValue(1));
        return Response.ok(catalog.datasetResource(request.pathValue(0), request.pathValue(1)));
    }

    private Response insert(Request request) throws IOException {
        String project = request.pathValue(0);
        permissions.require("bigquery.datasets.create", "Project " + project);
        String name = Json.required(request.json().path("datasetReference"), "datasetId");
        catalog.createDataset(project, name, request.json());
        return Response.ok(catalog.datasetResource(project, name));
    }

    private Response list(Request request) {
        String project = request.pathValue(0);
        String dataset = request.pathValue(1);
        permissions.require("bigquery.tables.list", "Dataset " + dataset);
        NavigableSet<String> names = catalog.tableNames(project, dataset);
        Page page = Page.of(names, request, limits.get(Limit.PAGE_SIZE));
        ObjectNode listing = Json.object().put("kind", "bigquery#tableList").put("totalItems", names.size());
        page.nextToken().ifPresent(token -> listing.put("nextPageToken", token));
        for (String name : page.names()) {
            TableId id = TableId.of(project, dataset, name);
            catalog.find(id).map(table -> table.toJson(id)).ifPresent(table -> {
                ObjectNode entry =
                        Layout.copy(table, listing.withArrayProperty("tables").addObject());
                Json.copy(table, entry, "kind", "id", "tableReference", "type", "friendlyName", "labels");
                Json.copy(table, entry, "creationTime", "expirationTime");
            });
        }
        return Response.ok(listing);
    }
}
