package dev.millrace.testkit.google.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/// One call, whether it came alone or in a batch. Its body is streamed, with transport compression removed.
public final class Request {
    private final String method;
    private final URI target;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> query;
    private final List<Object> attachments = new ArrayList<>();
    private final InputStream wire;
    private List<String> pathValues = List.of();
    private UnaryOperator<InputStream> mediaFilter = UnaryOperator.identity();
    private @Nullable InputStream body;
    private @Nullable Multipart parts;
    private @Nullable ObjectNode json;
    private Multipart.@Nullable Part mediaPart;

    public Request(String method, URI target, Map<String, String> headers, InputStream wire) {
        this.headers.putAll(headers);
        this.method = method.equals("POST") ? header("X-HTTP-Method-Override").orElse(method) : method;
        this.target = target;
        this.query = form(requireNonNullElse(target.getRawQuery(), ""));
        this.wire = wire;
    }

    /// Decodes a query string or a form.
    public static Map<String, String> form(String encoded) {
        var values = new LinkedHashMap<String, String>();
        for (String pair : encoded.split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] halves = pair.split("=", 2);
                values.put(
                        URLDecoder.decode(halves[0], UTF_8),
                        halves.length == 1 ? "" : URLDecoder.decode(halves[1], UTF_8));
            }
        }
        return values;
    }

    public String method() {
        return method;
    }

    public String path() {
        return target.getPath();
    }

    public String rawPath() {
        return target.getRawPath();
    }

    /// The decoded value of the route's placeholder at `index`, counted from 0.
    public String pathValue(int index) {
        return pathValues.get(index);
    }

    void bind(List<String> values) {
        pathValues = values;
    }

    public Map<String, String> query() {
        return Collections.unmodifiableMap(query);
    }

    public Optional<String> query(String name) {
        return Optional.ofNullable(query.get(name));
    }

    /// A query parameter that is a count or a generation.
    public Optional<Long> number(String name) {
        return query(name).map(text -> {
            if (!text.matches("\\d{1,18}")) {
                throw ApiException.invalid("Invalid value for " + name + ": " + text);
            }
            return Long.parseLong(text);
        });
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    /// A copy, with names in lower case.
    public Map<String, String> headers() {
        var copy = new HashMap<String, String>();
        headers.forEach((name, value) -> copy.put(name.toLowerCase(Locale.ROOT), value));
        return copy;
    }

    public void setHeader(String name, String value) {
        headers.put(name, value);
    }

    /// Leaves a note for the route, such as a fault that only it can act out.
    public void attach(Object note) {
        attachments.add(note);
    }

    public <T> List<T> attached(Class<T> type) {
        return attachments.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public InputStream body() throws IOException {
        if (body == null) {
            boolean gzip = header("Content-Encoding").orElse("").equals("gzip");
            body = gzip ? new GZIPInputStream(wire, 1 << 16) : wire;
        }
        return body;
    }

    /// The resource that was sent: the body, or the first part of a multipart upload. Empty if there is none.
    public ObjectNode json() throws IOException {
        if (json == null) {
            InputStream source = switch (query.getOrDefault("uploadType", "")) {
                case "media" -> InputStream.nullInputStream();
                case "multipart" -> nextPart().content();
                default -> body();
            };
            String text = new String(source.readAllBytes(), UTF_8);
            json = text.isEmpty() ? Json.object() : Json.parse(text);
        }
        return json;
    }

    /// The uploaded bytes: the body, or the second part of a multipart upload. Call it once.
    public InputStream media() throws IOException {
        return mediaFilter.apply(mediaPart().content());
    }

    /// The content type of the bytes that this request uploads or announces.
    public Optional<String> mediaType() throws IOException {
        return query.getOrDefault("uploadType", "").equals("resumable")
                ? header("X-Upload-Content-Type")
                : Optional.ofNullable(mediaPart().headers().get("Content-Type"));
    }

    private Multipart.Part mediaPart() throws IOException {
        if (!query.getOrDefault("uploadType", "").equals("multipart")) {
            return new Multipart.Part(headers, body());
        }
        if (mediaPart == null) {
            json();
            mediaPart = nextPart();
        }
        return mediaPart;
    }

    /// Makes [#media] pass through `filter`.
    public void filterMedia(UnaryOperator<InputStream> filter) {
        UnaryOperator<InputStream> earlier = mediaFilter;
        mediaFilter = in -> filter.apply(earlier.apply(in));
    }

    private Multipart.Part nextPart() throws IOException {
        if (parts == null) {
            parts = Multipart.of(this, "multipart/related");
        }
        return parts.next().orElseThrow(() -> ApiException.invalid("A multipart upload must have two parts."));
    }

    @Override
    public String toString() {
        return method + " " + path();
    }
}
