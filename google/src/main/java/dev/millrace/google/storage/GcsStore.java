package dev.millrace.google.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.storage.Storage;
import com.google.api.services.storage.model.StorageObject;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Listing;
import dev.millrace.core.remote.MultipartWriter;
import dev.millrace.core.remote.ResumingStream;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.state.Saved;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// A bucket as a [Store]. An object's generation serves as its ETag.
final class GcsStore implements Store {
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final int MAX_KEY_BYTES = 1024;

    private final GcsBucket spec;
    private final JobContext context;
    private final Bucket bucket;
    private final Composition composition;

    GcsStore(GcsBucket spec, JobContext context) {
        this.spec = spec;
        this.context = context;
        this.bucket = new Bucket(spec, context);
        this.composition = new Composition(spec, bucket, context);
    }

    @Override
    public String describe(String key) {
        return spec.describe(key);
    }

    @Override
    public Optional<ObjectInfo> stat(String key) {
        return key.isEmpty()
                ? Optional.empty()
                : bucket.find(key).map(this::info).filter(object -> !Listing.isFolderMarker(object));
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, int depth) {
        return Listing.of(prefix, depth, token -> {
            var page = bucket.page(prefix, depth == 0 ? "/" : null, token, bucket.retrier());
            List<ObjectInfo> objects = page.getItems().stream()
                    .filter(object -> !Composition.isStaged(object.getName()))
                    .map(this::info)
                    .toList();
            return new Listing.Page(objects, page.getNextPageToken());
        });
    }

    private ObjectInfo info(StorageObject object) {
        if (object.getName() == null || object.getSize() == null || object.getGeneration() == null) {
            throw new JobException("an object of " + describe("")
                    + " has no size or no generation; check that the endpoint is Cloud Storage");
        }
        Instant modified = object.getUpdated() == null
                ? Instant.EPOCH
                : Instant.ofEpochMilli(object.getUpdated().getValue());
        return new ObjectInfo(
                object.getName(),
                object.getSize().longValueExact(),
                object.getGeneration().toString(),
                modified,
                false);
    }

    @Override
    public ObjectReader open(ObjectInfo object) {
        String action = "read " + describe(object.key());
        return (offset, length) -> new ResumingStream(this::download, bucket.retrier(), action, object, offset, length);
    }

    /// Accepting gzip keeps the service from inflating an object whose metadata says `Content-Encoding: gzip`, and the
    /// raw stream keeps the client from it. So the bytes are always the stored ones, and ranges always work.
    private ResumingStream.Download download(ObjectInfo object, long start, long end) throws IOException {
        String action = "read " + describe(object.key());
        Storage.Objects.Get request =
                bucket.objects().get(spec.name(), object.key()).setIfGenerationMatch(Long.valueOf(object.etag()));
        request.setReturnRawInputStream(true);
        request.getRequestHeaders().setRange("bytes=" + start + "-" + (end - 1)).setAcceptEncoding("gzip");
        HttpResponse response;
        try {
            response = request.executeMedia();
        } catch (GoogleJsonResponseException refusal) {
            throw switch (refusal.getStatusCode()) {
                case HttpStatusCodes.STATUS_CODE_PRECONDITION_FAILED, RANGE_NOT_SATISFIABLE ->
                    throw new JobException("cannot " + action + ": " + Fault.CHANGED);
                case HttpStatusCodes.STATUS_CODE_NOT_FOUND ->
                    throw new JobException("cannot " + action + ": it has been deleted");
                default -> refusal;
            };
        }
        var download = new ResumingStream.Download(response.getContent(), () -> drop(response));
        try {
            ResumingStream.checkRange(
                    action,
                    object,
                    start,
                    end,
                    response.getStatusCode() == HttpStatusCodes.STATUS_CODE_OK,
                    name -> Optional.ofNullable(response.getHeaders().getFirstHeaderStringValue(name)));
        } catch (JobException e) {
            drop(response);
            throw e;
        }
        return download;
    }

    private static void drop(HttpResponse response) {
        try {
            response.disconnect();
        } catch (IOException _) {
            // The connection is gone either way.
        }
    }

    @Override
    public ObjectWriter create(String key, long expectedBytes) {
        // The service would see the name only at the commit.
        if (key.contains("\n") || key.contains("\r") || key.getBytes(UTF_8).length > MAX_KEY_BYTES) {
            throw new JobException("cannot write " + describe(key) + ": a name has at most " + MAX_KEY_BYTES
                    + " bytes and no line break");
        }
        return new MultipartWriter<>(this, key, expectedBytes, composition, context);
    }

    @Override
    public ObjectWriter reopen(String key, Saved checkpoint) {
        return MultipartWriter.reopen(this, checkpoint, composition, context);
    }

    @Override
    public void discardNoted() {
        Cleanup.each(StagedObject.noted(this, context.journal()), this::discard);
    }

    /// The parts do not tell their key, so this takes in the whole bucket.
    @Override
    public int sweep(String prefix, Instant before) {
        return composition.sweep(before);
    }

    @Override
    public void publish(StagedObject staged, Precondition condition) {
        composition.publish(staged, condition);
    }

    @Override
    public void discard(StagedObject staged) {
        composition.discard(staged);
    }

    @Override
    public void delete(String key) {
        if (!key.isEmpty()) {
            bucket.delete(List.of(key));
        }
    }
}
