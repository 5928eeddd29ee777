package dev.millrace.s3;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.MultipartWriter;
import dev.millrace.core.remote.ResumingStream;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cancellation;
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
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.http.SdkHttpResponse;

/// A bucket as a [Store]. An object is staged as a multipart upload, and published by completing it.
final class S3Store implements Store {

    private final S3Bucket bucket;
    private final JobContext context;
    private final Service service;
    private final Retrier retrier;
    private final Catalog catalog;
    private final Uploads uploads;
    private final OpenUploads open;

    S3Store(S3Bucket bucket, JobContext context) {
        this.bucket = bucket;
        this.context = context;
        this.service = new Service(bucket, context.log());
        this.retrier = new Retrier(bucket.retries(), service, context.cancellation(), context.log());
        this.catalog = new Catalog(bucket, service, retrier);
        this.uploads = new Uploads(bucket, service, retrier, catalog);
        this.open = new OpenUploads(bucket, service, retrier.until(new Cancellation()), uploads, context.journal());
    }

    @Override
    public String describe(String key) {
        return bucket.describe(key);
    }

    @Override
    public Optional<ObjectInfo> stat(String key) {
        return catalog.stat(key);
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, int depth) {
        return catalog.list(prefix, depth);
    }

    @Override
    public ObjectReader open(ObjectInfo object) {
        String action = "read " + describe(object.key());
        return (offset, length) -> new ResumingStream(this::download, retrier, action, object, offset, length);
    }

    private ResumingStream.Download download(ObjectInfo object, long start, long end) throws IOException {
        String action = "read " + describe(object.key());
        Service.Answer answer = service.get(object, "bytes=" + start + "-" + (end - 1));
        SdkHttpResponse head = answer.head();
        try {
            // Not every store heeds If-Match.
            if (!head.firstMatchingHeader("ETag")
                    .map(etag -> Catalog.isSameVersion(etag, object.etag()))
                    .orElse(true)) {
                throw new JobException("cannot " + action + ": " + Fault.CHANGED);
            }
            ResumingStream.checkRange(
                    action, object, start, end, head.statusCode() == HttpStatusCode.OK, head::firstMatchingHeader);
        } catch (JobException e) {
            answer.body().abort();
            throw e;
        }
        return new ResumingStream.Download(answer.body(), answer.body()::abort);
    }

    @Override
    public ObjectWriter create(String key, long expectedBytes) {
        open.noteRequest(key);
        return new MultipartWriter<>(this, key, expectedBytes, uploads, context);
    }

    @Override
    public ObjectWriter reopen(String key, Saved checkpoint) {
        return MultipartWriter.reopen(this, checkpoint, uploads, context);
    }

    @Override
    public void discardNoted() {
        open.discardNoted(StagedObject.noted(this, context.journal()));
    }

    @Override
    public int sweep(String prefix, Instant before) {
        return open.sweep(prefix, before);
    }

    @Override
    public void publish(StagedObject staged, Precondition condition) {
        uploads.complete(Upload.of(staged), staged.parts(), condition);
    }

    @Override
    public void discard(StagedObject staged) {
        uploads.abort(Upload.of(staged));
    }

    @Override
    public void delete(String key) {
        if (key.isEmpty()) {
            return; // The request would name the bucket itself.
        }
        retrier.until(new Cancellation())
                .run(
                        "delete " + describe(key),
                        () -> service.call(client -> client.deleteObject(
                                request -> request.bucket(bucket.name()).key(key))));
    }

    @Override
    public void close() {

        service.close();
    }
}
