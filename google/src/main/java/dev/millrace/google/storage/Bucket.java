package dev.millrace.google.storage;

import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.Bucket.Lifecycle;
import com.google.api.services.storage.model.StorageObject;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Futures;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.google.client.GoogleClient;
import dev.millrace.google.client.ResumableUpload;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.CRC32C;

/// The requests on a bucket and its single objects. Safe for many threads.
public final class Bucket {
    private static final int PARALLEL_DELETES = 16;

    private final GcsBucket spec;
    private final GoogleClient client;
    private final Storage api;

    public Bucket(GcsBucket spec, JobContext context) {
        this.spec = spec;
        this.client = context.get(spec.access());
        this.api = client.storage();
    }

    /// Makes the bucket unless it exists. One that is made deletes its objects after a day.
    public void createForStaging(String project, String location) {
        var rule = new Lifecycle.Rule()
                .setAction(new Lifecycle.Rule.Action().setType("Delete"))
                .setCondition(new Lifecycle.Rule.Condition().setAge(1));
        var wanted = new com.google.api.services.storage.model.Bucket()
                .setName(spec.name())
                .setLocation(location)
                .setLifecycle(new Lifecycle().setRule(List.of(rule)));
        client.retrier()
                .run(
                        "create " + spec.describe(""),
                        () -> GoogleClient.ifFound(api.buckets().get(spec.name())::execute)
                                        .isPresent()
                                || GoogleClient.unless(
                                                HttpStatusCodes.STATUS_CODE_CONFLICT,
                                                api.buckets().insert(project, wanted)::execute)
                                        .isPresent());
    }

    /// Uploads an object whole, and has the service check its CRC32C. The key must be this job's alone, since a
    /// repeated attempt overwrites it.
    ///
    /// @param action what the user is told cannot be done
    public void put(String key, Part content, String action, Cancellation stop) {
        var crc = new CRC32C();
        content.forEachBlock(crc::update);
        String checksum = Base64.getEncoder()
                .encodeToString(ByteBuffer.allocate(Integer.BYTES)
                        .putInt((int) crc.getValue())
                        .array());
        var object = new StorageObject()
                .setName(key)
                .setContentType(spec.contentType())
                .setCrc32c(checksum);
        StorageObject stored = new ResumableUpload<>(
                        client, api, "b/" + spec.name() + "/o", object, StorageObject.class, action, stop)
                .finish(content);
        if (!checksum.equals(stored.getCrc32c())
                || !BigInteger.valueOf(content.size()).equals(stored.getSize())) {
            throw new JobException("cannot " + action + ": the service stored other bytes than were sent to it");
        }
    }

    /// Describes the object at a key.
    public Optional<StorageObject> find(String key) {
        return client.retrier().run("look up " + spec.describe(key), () -> findOnce(key));
    }

    Optional<StorageObject> findOnce(String key) throws IOException {
        return GoogleClient.ifFound(api.objects().get(spec.name(), key)::execute);
    }

    /// Deletes those of the objects that exist, also after the job has been cancelled. Tries them all, then throws the
    /// first failure.
    public void delete(List<String> keys) {
        Retrier retrier = client.retrier().forCleaningUp();
        try (ExecutorService threads = Executors.newFixedThreadPool(PARALLEL_DELETES, Stage.COMMIT.threads())) {
            List<Future<Boolean>> deletions = keys.stream()
                    .map(key ->
                            threads.submit(() -> retrier.run("delete " + spec.describe(key), () -> deleteOnce(key))))
                    .toList();
            Cleanup.each(deletions, Futures::await);
        }
    }

    private boolean deleteOnce(String key) throws IOException {
        return GoogleClient.ifFound(() -> {
                    api.objects().delete(spec.name(), key).execute();
                    return true;
                })
                .isPresent();
    }

    Storage.Objects objects() {
        return api.objects();
    }

    Retrier retrier() {
        return client.retrier();
    }
}
