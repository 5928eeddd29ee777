package dev.millrace.testkit.google.storage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Page;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.util.HashMap;
import java.util.TreeSet;

/// `buckets.get`, `buckets.insert` and `objects.list`.
public final class BucketRoutes {
    private final Buckets buckets;
    private final Permissions permissions;
    private final Limits limits;

    public BucketRoutes(Buckets buckets, Permissions permissions, Limits limits) {
        this.buckets = buckets;
        this.permissions = permissions;
        this.limits = limits;
    }

    public void addRoutes(Router router) {
        router.add("storage.buckets.get", "GET /storage/v1/b/{}", this::get);
        router.add("storage.buckets.insert", "POST /storage/v1/b", this::insert, "project");
        router.add(
                "storage.objects.list",
                "GET /storage/v1/b/{}/o",
                this::list,
                "prefix",
                "delimiter",
                "startOffset",
                "endOffset",
                "pageToken",
                "maxResults");
    }

    private Response get(Request request) {
        permissions.require("storage.buckets.get", "the bucket " + request.pathValue(0));
        return Response.ok(buckets.resource(request.pathValue(0)));
    }

    private Response insert(Request request) throws IOException {
        String project = request.query("project")
                .orElseThrow(() -> new ApiException(400, "required", "Required parameter: project"));
        permissions.require("storage.buckets.create", "the project " + project);
        return Response.ok(buckets.create(request.json()));
    }

    private Response list(Request request) {
        permissions.require("storage.objects.list", "the bucket " + request.pathValue(0));
        String prefix = request.query("prefix").orElse("");
        String delimiter = request.query("delimiter").orElse("");
        String start = request.query("startOffset").orElse("");
        String end = request.query("endOffset").orElse("");
        var entries = new TreeSet<>(Buckets.ORDER);
        var items = new HashMap<String, JsonNode>();
        for (StoredObject object : buckets.list(request.pathValue(0), prefix)) {
            String name = object.name();
            if (Buckets.ORDER.compare(name, start) < 0 || (!end.isEmpty() && Buckets.ORDER.compare(name, end) >= 0)) {
                continue;
            }
            int cut = delimiter.isEmpty() ? -1 : name.indexOf(delimiter, prefix.length());
            entries.add(cut < 0 ? name : name.substring(0, cut + delimiter.length()));
            if (cut < 0) {
                items.put(name, object.resource());
            }
        }
        Page page = Page.of(entries, request, limits.get(Limit.PAGE_SIZE));
        ObjectNode listing = Json.object().put("kind", "storage#objects");
        page.nextToken().ifPresent(token -> listing.put("nextPageToken", token));
        for (String name : page.names()) {
            if (items.containsKey(name)) {
                listing.withArrayProperty("items").add(items.get(name));
            } else {
                listing.withArrayProperty("prefixes").add(name);
            }
        }
        return Response.ok(listing);
    }
}
