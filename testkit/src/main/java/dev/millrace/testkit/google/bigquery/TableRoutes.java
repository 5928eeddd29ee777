package dev.millrace.testkit.google.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Page;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.schema.Layout;
import dev.millrace.testkit.google.schema.SchemaRules;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.util.Map;
import java.util.TreeSet;

/// The methods of one table's metadata.
public final class TableRoutes {
    static final String TABLE = DatasetRoutes.DATASETS + "/{}/tables/{}";

    private final Catalog catalog;
    private final Quotas quotas;
    private final Permissions permissions;
    private final Limits limits;

    public TableRoutes(Catalog catalog, Quotas quotas, Permissions permissions, Limits limits) {
        this.catalog = catalog;
        this.quotas = quotas;
        this.permissions = permissions;
        this.limits = limits;
    }

    public void addRoutes(Router router) {
        router.add("bigquery.tables.get", "GET " + TABLE, this::get);
        router.add("bigquery.tables.insert", "POST " + DatasetRoutes.DATASETS + "/{}/tables", this::insert);
        router.add("bigquery.tables.patch", "PATCH " + TABLE, this::patch, "autodetect_schema");
        router.add("bigquery.tables.delete", "DELETE " + TABLE, this::delete);
        router.add("bigquery.tables.testIamPermissions", "POST " + TABLE + ":testIamPermissions", this::testAccess);
        router.add(
                "bigquery.rowAccessPolicies.list",
                "GET " + TABLE + "/rowAccessPolicies",
                this::policies,
                "pageSize",
                "pageToken");
    }

    private TableId addressed(Request request, String permission) {
        TableId id = TableId.of(request);
        permissions.require(permission, "Table " + id);
        return id;
    }

    private Response get(Request request) {
        TableId id = addressed(request, "bigquery.tables.get");
        return Response.ok(catalog.get(id).toJson(id));
    }

    private Response insert(Request request) throws IOException {
        JsonNode given = request.json();
        TableId id = TableId.of(given.path("tableReference"));
        if (!id.project().equals(request.pathValue(0)) || !id.dataset().equals(request.pathValue(1))) {
            throw ApiException.invalid("The table reference " + id + " does not match the path.");
        }
        permissions.require("bigquery.tables.create", "Dataset " + id.dataset());
        synchronized (catalog) {
            if (catalog.find(id).isEmpty()) {
                quotas.countOperation(id, Layout.parse(given));
            }
            return Response.ok(catalog.create(id, given).toJson(id));
        }
    }

    private Response patch(Request request) throws IOException {
        TableId id = addressed(request, "bigquery.tables.update");
        JsonNode changes = request.json();
        synchronized (catalog) {
            StoredTable old = catalog.get(id);
            String etag = old.properties().path("etag").asText();
            if (!request.header("If-Match").orElse(etag).equals(etag)) {
                throw new ApiException(412, "conditionNotMet", "Precondition check failed.");
            }
            TableSchema schema =
                    changes.hasNonNull("schema") ? TableSchema.parse(changes.path("schema"), limits) : old.schema();
            SchemaRules.checkPatch(old.schema(), schema);
            var table = new StoredTable(
                    TableProperties.patch(old.properties(), changes), schema, old.rows(), old.policies());
            if (!table.layout().partitioning().equals(old.layout().partitioning())) {
                throw ApiException.invalid("Cannot change the partitioning of table " + id);
            }
            quotas.countOperation(id, old.layout());
            return Response.ok(catalog.put(id, table).toJson(id));
        }
    }

    private Response delete(Request request) throws IOException {
        catalog.delete(addressed(request, "bigquery.tables.delete"));
        return Response.empty(204);
    }

    private Response testAccess(Request request) throws IOException {
        catalog.get(TableId.of(request));
        ObjectNode held = Json.object();
        Json.strings(request.json().path("permissions")).stream()
                .filter(permissions::holds)
                .forEach(permission -> held.withArrayProperty("permissions").add(permission));
        return Response.ok(held);
    }

    private Response policies(Request request) {
        TableId id = addressed(request, "bigquery.rowAccessPolicies.list");
        Map<String, String> policies = catalog.get(id).policies();
        long size = request.number("pageSize").filter(n -> n > 0).orElse(limits.get(Limit.PAGE_SIZE));
        Page page = Page.of(new TreeSet<>(policies.keySet()), request, size);
        ObjectNode listing = Json.object();
        page.nextToken().ifPresent(token -> listing.put("nextPageToken", token));
        for (String name : page.names()) {
            listing.withArrayProperty("rowAccessPolicies")
                    .addObject()
                    .put("filterPredicate", policies.get(name))
                    .set("rowAccessPolicyReference", id.toJson().put("policyId", name));
        }
        return Response.ok(listing);
    }
}
