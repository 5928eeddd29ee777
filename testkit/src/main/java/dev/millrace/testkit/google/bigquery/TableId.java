package dev.millrace.testkit.google.bigquery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Addresses a table, or one partition of it if the `decorator` is not empty.
public record TableId(String project, String dataset, String table, String decorator) {
    private static final Pattern NAME =
            Pattern.compile("([\\p{L}\\p{M}\\p{N}\\p{Pc}\\p{Pd}\\p{Zs}]+)(?:\\$([\\w-]+))?");
    private static final int NAME_BYTES = 1024;

    public static TableId of(String project, String dataset, String decorated) {
        Matcher match = NAME.matcher(decorated);
        if (!match.matches() || match.group(1).getBytes(UTF_8).length > NAME_BYTES) {
            throw ApiException.invalid("Invalid table ID \"" + decorated + "\".");
        }
        return new TableId(project, dataset, match.group(1), requireNonNullElse(match.group(2), ""));
    }

    /// Reads a REST `TableReference`.
    public static TableId of(JsonNode reference) {
        return of(
                Json.required(reference, "projectId"),
                Json.required(reference, "datasetId"),
                Json.required(reference, "tableId"));
    }

    static TableId of(Request request) {
        return of(request.pathValue(0), request.pathValue(1), request.pathValue(2));
    }

    public boolean isPartition() {
        return !decorator.isEmpty();
    }

    ObjectNode toJson() {
        return Json.object().put("projectId", project).put("datasetId", dataset).put("tableId", table);
    }

    /// Names the whole table, as Google's messages do.
    @Override
    public String toString() {
        return project + ":" + dataset + "." + table;
    }
}
