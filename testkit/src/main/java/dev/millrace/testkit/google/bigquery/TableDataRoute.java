package dev.millrace.testkit.google.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.millrace.testkit.google.auth.Permissions;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import dev.millrace.testkit.google.http.Router;
import dev.millrace.testkit.google.schema.Field;
import dev.millrace.testkit.google.schema.TableSchema;
import dev.millrace.testkit.google.settings.Limit;
import dev.millrace.testkit.google.settings.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.Instant;
import java.util.stream.Stream;

/// `tabledata.list`.
public final class TableDataRoute {
    private static final String INT64_TIMESTAMPS = "formatOptions.useInt64Timestamp";

    private final Catalog catalog;
    private final Permissions permissions;
    private final Limits limits;

    public TableDataRoute(Catalog catalog, Permissions permissions, Limits limits) {
        this.catalog = catalog;
        this.permissions = permissions;
        this.limits = limits;
    }

    public void addRoutes(Router router) {
        router.add(
                "bigquery.tabledata.list",
                "GET " + TableRoutes.TABLE + "/data",
                this::list,
                "maxResults",
                "pageToken",
                "startIndex",
                INT64_TIMESTAMPS);
    }

    private Response list(Request request) throws IOException {
        TableId id = TableId.of(request);
        permissions.require("bigquery.tables.getData", "Table " + id);
        long start = request.number("pageToken")
                .or(() -> request.number("startIndex"))
                .orElse(0L);
        long size = Math.min(
                limits.get(Limit.PAGE_SIZE), request.number("maxResults").orElse(Long.MAX_VALUE));
        boolean micros = request.query(INT64_TIMESTAMPS).orElse("").equals("true");
        TableSchema schema = catalog.get(id).schema();
        Rows rows = catalog.snapshot(id);
        ObjectNode page =
                Json.object().put("kind", "bigquery#tableDataList").put("totalRows", Long.toString(rows.count()));
        try (Stream<String> lines = Files.lines(rows.file())) {
            lines.skip(start)
                    .limit(size)
                    .forEach(line -> page.withArrayProperty("rows").add(row(Json.parse(line), schema, micros)));
        } finally {
            rows.delete();
        }
        return Response.ok(start + size < rows.count() ? page.put("pageToken", Long.toString(start + size)) : page);
    }

    private static JsonNode row(JsonNode row, TableSchema schema, boolean micros) {
        ObjectNode encoded = Json.object();
        ArrayNode cells = encoded.putArray("f");
        for (Field field : schema.fields()) {
            JsonNode value = row.path(field.name());
            if (field.mode() == Field.Mode.REPEATED) {
                ArrayNode items = cells.addObject().putArray("v");
                value.forEach(item -> items.addObject().set("v", cell(item, field, micros)));
            } else {
                cells.addObject().set("v", value.isMissingNode() ? NullNode.getInstance() : cell(value, field, micros));
            }
        }
        return encoded;
    }

    private static JsonNode cell(JsonNode value, Field field, boolean micros) {
        return switch (field.type()) {
            case RECORD -> row(value, field.fields(), micros);
            case JSON -> TextNode.valueOf(value.toString());
            case DATETIME -> TextNode.valueOf(value.asText().replace(' ', 'T'));
            case TIMESTAMP -> {
                Instant time = Instant.parse(value.asText());
                long count = time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
                yield TextNode.valueOf(BigDecimal.valueOf(count, micros ? 0 : 6).toPlainString());
            }
            default -> TextNode.valueOf(value.asText());
        };
    }
}
