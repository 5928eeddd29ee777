package dev.millrace.google.storage;

import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.Bucket.Lifecycle;
import com.google.api.services.storage.model.Objects;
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
import java.time.Instant;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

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

    /// One page of a listing. Its items are never null.
    Objects page(String prefix, @Nullable String delimiter, @Nullable String token, Retrier retrier) {
        return retrier.run("list " + spec.describe(prefix), () -> {
            Objects page = api.objects()
                    .list(spec.name())
                    .setPrefix(prefix)
                    .setDelimiter(delimiter)
                    .setPageToken(token)
                    .execute();
            if (!"storage#objects".equals(page.getKind())) {
                throw new IOException("the service sent an incomplete listing");
            }
            return page.getItems() == null ? page.setItems(List.of()) : page;
        });
    }

    /// The objects under a prefix, each with the time of its last change.
    Map<String, Instant> changeTimes(String prefix) {
        Map<String, Instant> times = new LinkedHashMap<>();
        String token = null;
        do {
            var page = page(prefix, null, token, client.retrier().forCleaningUp());
            page.getItems()
                    .forEach(object -> times.put(
                            object.getName(),
                            Instant.ofEpochMilli(object.getUpdated().getValue())));
            token = page.getNextPageToken();
        } while (token != null);
        return times;
    }

    /// Deletes the objects under a prefix whose owner has changed none since `before`, and returns their number.
    ///
    /// @param owner by key; empty for an object that must stay
    public int sweep(String prefix, UnaryOperator<String> owner, Instant before) {
        Map<String, Instant> times = changeTimes(prefix);
        Set<String> staying = new HashSet<>(Set.of(""));
        times.forEach((key, time) -> {
            if (!time.isBefore(before)) {
                staying.add(owner.apply(key));
            }
        });
        List<String> dead = times.keySet().stream()
                .filter(key -> !staying.contains(owner.apply(key)))
                .toList();
        delete(dead);
        return dead.size();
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
