package dev.millrace.testkit.google.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// An answer whose body is opened only when it is sent. A `length` of -1 is unknown.
public record Response(
        int status,
        Map<String, String> headers,
        long length,
        Body body,
        @Nullable JsonNode json) {
    public interface Body {
        InputStream open() throws IOException;
    }

    public static Response empty(int status) {
        return new Response(status, Map.of(), 0, InputStream::nullInputStream, null);
    }

    public static Response ok(JsonNode json) {
        return json(200, json);
    }

    public static Response json(int status, JsonNode json) {
        Response text = text(status, "application/json; charset=UTF-8", json.toString());
        return new Response(status, text.headers, text.length, text.body, json);
    }

    public static Response text(int status, String contentType, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return stream(status, contentType, bytes.length, () -> new ByteArrayInputStream(bytes));
    }

    public static Response stream(int status, String contentType, long length, Body body) {
        return new Response(status, Map.of("Content-Type", contentType), length, body, null);
    }

    public Response header(String name, String value) {
        var all = new LinkedHashMap<>(headers);
        all.put(name, value);
        return new Response(status, all, length, body, json);
    }

    public Response filtered(UnaryOperator<InputStream> filter) {
        return new Response(status, headers, length, () -> filter.apply(body.open()), json);
    }
}
