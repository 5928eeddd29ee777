package dev.millrace.s3;

import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.BlockPool;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Stage;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/// A bucket as a [Store]. An object is staged as a multipart upload, and published by completing it.
final class S3Store implements Store {
    /// Small enough that no collector treats a block as a huge object.
    private static final int BLOCK_BYTES = 256 << 10;

    private final S3Bucket bucket;
    private final JobContext context;
    private final Service service;
    private final Retrier retrier;
    private final Catalog catalog;
    private final Uploads uploads;
    private final BlockPool blocks = new BlockPool(BLOCK_BYTES);
    private final ExecutorService uploadThreads = Executors.newCachedThreadPool(Stage.UPLOAD.threads());

    S3Store(S3Bucket bucket, JobContext context) {
        this.bucket = bucket;
        this.context = context;
        this.service = new Service(bucket, context.log());
        this.retrier = new Retrier(bucket.retries(), service, context.cancellation(), context.log());
        this.catalog = new Catalog(bucket, service, retrier);
        this.uploads = new Uploads(bucket, service, retrier, catalog);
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
        return (offset, length) -> new RangeStream(service, retrier, action, object, offset, length);
    }

    @Override
    public ObjectWriter create(String key, long expectedBytes) {
        if (key.isEmpty() || key.endsWith("/")) {
            throw new JobException("cannot write " + describe(key) + ": it is a directory; name a file in it");
        }
        return new MultipartWriter(key, PartSizes.expecting(expectedBytes), uploads, blocks, uploadThreads, context);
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
    public void close() {
        uploadThreads.shutdownNow();
        service.close();
    }
}
