package dev.millrace.testkit.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.disk.Disk;
import dev.millrace.testkit.google.disk.Spool;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.storage.Buckets;
import dev.millrace.testkit.google.storage.StoredObject;
import dev.millrace.testkit.google.upload.Uploads;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/// A test's direct access to Cloud Storage, past authentication, permissions and faults.
public final class StorageView {
    private final Buckets buckets;
    private final Uploads uploads;
    private final Disk disk;

    StorageView(Buckets buckets, Uploads uploads, Disk disk) {
        this.buckets = buckets;
        this.uploads = uploads;
        this.disk = disk;
    }

    public void createBucket(String name) {
        createBucket(name, GoogleStandIn.REGION);
    }

    public void createBucket(String name, String location) {
        buckets.create(Json.object().put("name", name).put("location", location));
    }

    /// The bucket's REST resource.
    public JsonNode bucket(String name) {
        return buckets.resource(name).deepCopy();
    }

    public void put(String bucket, String name, String text) {
        put(bucket, name, text.getBytes(UTF_8));
    }

    public void put(String bucket, String name, byte[] content) {
        put(bucket, name, content, "{}");
    }

    /// The `resource` is REST JSON, such as `{"contentEncoding": "gzip"}`.
    public void put(String bucket, String name, byte[] content, String resource) {
        try {
            buckets.put(bucket, name, Json.parse(resource), Spool.store(new ByteArrayInputStream(content), disk));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// The bytes as they are stored.
    public byte[] get(String bucket, String name) {
        try (InputStream in = find(bucket, name).content().open()) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// The object's REST resource.
    public JsonNode object(String bucket, String name) {
        return find(bucket, name).resource().deepCopy();
    }

    public void delete(String bucket, String name) {
        buckets.delete(find(bucket, name));
    }

    private StoredObject find(String bucket, String name) {
        return buckets.get(bucket, name, Optional.empty());
    }

    /// The names of all objects in the bucket, in order.
    public List<String> names(String bucket) {
        return buckets.list(bucket, "").stream().map(StoredObject::name).toList();
    }

    /// Counts the resumable uploads, BigQuery's too, that are neither finished, failed nor cancelled.
    public int openUploads() {
        return uploads.openSessions();
    }
}
