package dev.millrace.testkit.google.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/// All buckets and their live objects. Callers that need several steps to be atomic synchronise on it.
public final class Buckets {
    private static final int NAME_BYTES = 1024;
    /// Listings are in the order of UTF-8 bytes, which is not that of Java's strings.
    static final Comparator<String> ORDER =
            (left, right) -> Arrays.compareUnsigned(left.getBytes(UTF_8), right.getBytes(UTF_8));

    private record Bucket(ObjectNode resource, NavigableMap<String, StoredObject> objects) {}

    private final InstantSource clock;
    private final Map<String, Bucket> buckets = new HashMap<>();
    private long generation;

    public Buckets(InstantSource clock) {
        this.clock = clock;
    }

    public synchronized ObjectNode create(ObjectNode given) {
        String name = Json.required(given, "name");
        if (!name.matches("[a-z0-9][a-z0-9._-]{1,220}[a-z0-9]")) {
            throw ApiException.invalid("Invalid bucket name: '" + name + "'");
        }
        if (buckets.containsKey(name)) {
            throw new ApiException(409, "conflict", "The requested bucket name is not available.");
        }
        ObjectNode resource = given.deepCopy()
                .put("kind", "storage#bucket")
                .put("id", name)
                .put("location", given.path("location").asText("US").toUpperCase(Locale.ROOT))
                .put("storageClass", given.path("storageClass").asText("STANDARD"))
                .put("metageneration", "1")
                .put("timeCreated", now());
        buckets.put(name, new Bucket(resource, new TreeMap<>(ORDER)));
        return resource;
    }

    private String now() {
        return Instant.ofEpochMilli(clock.millis()).toString();
    }

    private Bucket bucket(String name) {
        Bucket bucket = buckets.get(name);
        if (bucket == null) {
            throw ApiException.notFound("The specified bucket does not exist: " + name);
        }
        return bucket;
    }

    public synchronized ObjectNode resource(String bucket) {
        return bucket(bucket).resource();
    }

    public synchronized Optional<StoredObject> find(String bucket, String name) {
        return Optional.ofNullable(bucket(bucket).objects().get(name));
    }

    /// The live object, which must be of the `wanted` generation if one is named.
    public StoredObject get(String bucket, String name, Optional<Long> wanted) {
        return find(bucket, name)
                .filter(object -> wanted.orElse(object.generation()) == object.generation())
                .orElseThrow(() -> ApiException.notFound("No such object: " + bucket + "/" + name));
    }

    public synchronized List<StoredObject> list(String bucket, String prefix) {
        return bucket(bucket).objects().tailMap(prefix, true).values().stream()
                .takeWhile(object -> object.name().startsWith(prefix))
                .toList();
    }

    static void checkName(String name) {
        if (name.getBytes(UTF_8).length > NAME_BYTES || name.matches("(?s)\\.{0,2}|.*[\r\n].*")) {
            throw ApiException.invalid("The specified object name is not valid.");
        }
    }

    /// Makes `content` the next generation of the object, with the writable members of `given`.
    public synchronized StoredObject put(String bucket, String name, JsonNode given, Blob content) {
        Map<String, StoredObject> objects = bucket(bucket).objects();
        generation = Math.max(generation + 1, clock.millis() * 1000);
        ObjectNode resource = Json.object()
                .put("kind", "storage#object")
                .put("id", bucket + "/" + name + "/" + generation)
                .put("bucket", bucket)
                .put("name", name)
                .put("generation", Long.toString(generation))
                .put("metageneration", "1")
                .put("etag", Long.toHexString(generation))
                .put("size", Long.toString(content.size()))
                .put("crc32c", content.checksum())
                .put("contentType", "application/octet-stream")
                .put("storageClass", "STANDARD")
                .put("timeCreated", now())
                .put("updated", now());
        Json.copy(given, resource, "contentType", "contentEncoding", "contentDisposition", "contentLanguage");
        Json.copy(given, resource, "cacheControl", "customTime", "metadata", "storageClass", "componentCount");
        var object = new StoredObject(bucket, name, generation, resource, content);
        StoredObject replaced = objects.put(name, object);
        if (replaced != null) {
            replaced.content().delete();
        }
        return object;
    }

    public synchronized void delete(StoredObject object) {
        if (bucket(object.bucket()).objects().remove(object.name(), object)) {
            object.content().delete();
        }
    }
}
