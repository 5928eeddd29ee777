package dev.millrace.testkit.google.discovery;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.FieldMask;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Route;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/// Holds calls to the methods that the discovery documents describe. A mismatch is a violation.
public final class Discovery {
    /// Checks nothing.
    public static final Discovery NONE = new Discovery(Map.of());

    private static final Map<Path, Discovery> LOADED = new ConcurrentHashMap<>();
    /// Google's own clients send these to methods that do not list them.
    private static final Set<String> TOLERATED = Set.of("projection", "view", "$.xgafv");

    private record Method(JsonNode description, Pattern path, JsonNode commonParameters, Schemas schemas) {}

    private final Map<String, Method> methods;

    private Discovery(Map<String, Method> methods) {
        this.methods = methods;
    }

    /// Reads `bigquery__v2.json` and `storage__v1.json`, once for each directory.
    public static Discovery of(Path directory) {
        return LOADED.computeIfAbsent(directory, _ -> {
            var methods = new HashMap<String, Method>();
            for (String name : List.of("bigquery__v2.json", "storage__v1.json")) {
                try {
                    collect(Json.parse(Files.readString(directory.resolve(name))), methods);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return new Discovery(methods);
        });
    }

    private static void collect(JsonNode document, Map<String, Method> methods) {
        var schemas = new Schemas(document.path("schemas"));
        for (JsonNode resource : document.path("resources")) {
            for (JsonNode method : resource.path("methods")) {
                String prefix = (method.path("supportsMediaUpload").asBoolean() ? "(/upload)?" : "")
                        + (method.path("supportsMediaDownload").asBoolean() ? "(/download)?" : "");
                String path = method.path("path")
                        .asText()
                        .replaceAll("\\{\\+\\w+}", ".+")
                        .replaceAll("\\{\\w+}", "[^/]+");
                Pattern pattern = Pattern.compile(
                        prefix + "/" + document.path("servicePath").asText() + path);
                methods.put(
                        method.path("id").asText(), new Method(method, pattern, document.path("parameters"), schemas));
            }
        }
    }

    public void checkRequest(Route route, Request request) throws IOException {
        Method method = methods.get(route.id());
        if (method == null) {
            return;
        }
        JsonNode description = method.description();
        if (!description.path("httpMethod").asText().equals(request.method())
                || !method.path().matcher(request.rawPath()).matches()) {
            throw ApiException.violation("This is not the method and path of " + route.id());
        }
        request.query().forEach((name, value) -> checkParameter(method, name, value));
        request.query("fields")
                .ifPresent(fields ->
                        method.schemas().checkMask(FieldMask.parse(fields), description.path("response"), "fields"));
        if (description.has("request")) {
            method.schemas().check(request.json(), description.path("request"), "request");
        }
    }

    private static void checkParameter(Method method, String name, String value) {
        JsonNode own = method.description().path("parameters").path(name);
        JsonNode schema = own.isMissingNode() ? method.commonParameters().path(name) : own;
        boolean download = name.equals("alt")
                && value.equals("media")
                && method.description().path("supportsMediaDownload").asBoolean();
        if (schema.isMissingNode() ? !TOLERATED.contains(name) : !download && !Schemas.isSpelled(value, schema)) {
            throw ApiException.violation("Invalid parameter " + name + "=" + value);
        }
    }

    /// Keeps the stand-in itself honest.
    public void checkResponse(Route route, JsonNode body) {
        Method method = methods.get(route.id());
        if (method != null) {
            method.schemas().check(body, method.description().path("response"), "response");
        }
    }
}
