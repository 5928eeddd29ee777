package dev.millrace.s3;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.MultipartWriter;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.model.ChecksumAlgorithm;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CreateMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;

/// The requests of a multipart upload. Safe for many threads.
final class Uploads implements MultipartWriter.Protocol<Upload> {
    private static final String MARKER = "millrace-upload";
    private static final int PRECONDITION_FAILED = 412;

    private final S3Bucket bucket;
    private final Service service;
    private final Retrier retrier;
    private final Catalog catalog;
    private volatile boolean offersCrc32 = !SdkSystemSetting.AWS_REQUEST_CHECKSUM_CALCULATION
            .getStringValue()
            .orElse("")
            .equalsIgnoreCase(RequestChecksumCalculation.WHEN_REQUIRED.name());

    Uploads(S3Bucket bucket, Service service, Retrier retrier, Catalog catalog) {
        this.bucket = bucket;
        this.service = service;
        this.retrier = retrier;
        this.catalog = catalog;
    }

    /// Uses CRC32 if the store confirms that it will check it, and else MD5 from then on.
    @Override
    public Upload start(String key, Cancellation stop) {
        var strays = new StrayUploads(bucket, service, key);
        Upload started =
                retrier.until(stop).run("write " + bucket.describe(key), () -> strays.noting(() -> startOnce(key)));
        strays.find(started, retrier.forCleaningUp()).forEach(id -> Cleanup.orWarn(Log.NONE, () -> abort(key, id)));
        return started;
    }

    private Upload startOnce(String key) {
        Optional<Upload> preferred = offersCrc32 ? startWithCrc32(key) : Optional.empty();
        return preferred.orElseGet(() -> {
            Upload upload = create(key, null);
            offersCrc32 = false;
            return upload;
        });
    }

    private Optional<Upload> startWithCrc32(String key) {
        try {
            Upload upload = create(key, ChecksumAlgorithm.CRC32);
            if (upload.checksum() == Checksum.CRC32) {
                return Optional.of(upload);
            }
            abort(upload); // The store might still expect what it was promised.
        } catch (S3Exception refusal) {
            if (!Failures.isUnsupported(refusal)) {
                throw refusal;
            }
        }
        return Optional.empty();
    }

    private Upload create(String key, @Nullable ChecksumAlgorithm offer) {
        String marker = UUID.randomUUID().toString();
        CreateMultipartUploadResponse created =
                service.call(client -> client.createMultipartUpload(request -> request.bucket(bucket.name())
                        .key(key)
                        .acl(bucket.acl() == null ? null : bucket.acl().header())
                        .metadata(Map.of(MARKER, marker))
                        .checksumAlgorithm(offer)));
        if (created.uploadId() == null) {
            throw new UncheckedIOException(new IOException("the store gave the upload no ID"));
        }
        boolean confirmed = offer != null && created.checksumAlgorithm() == offer;
        return new Upload(key, confirmed ? Checksum.CRC32 : Checksum.MD5, marker, created.uploadId());
    }

    @Override
    public String handle(Upload upload) {
        return upload.handle();
    }

    @Override
    public Upload reopen(String key, String handle) {
        return Upload.of(key, handle);
    }

    /// Returns the part's [Upload#receipt].
    @Override
    public String send(Upload upload, int number, Part part, Cancellation stop) {
        String action = "write " + bucket.describe(upload.key());

        String checksum = upload.checksum().of(part);
        UploadPartRequest request = UploadPartRequest.builder()
                .bucket(bucket.name())
                .key(upload.key())
                .uploadId(upload.id())
                .partNumber(number)
                .contentLength(part.size())
                .checksumCRC32(upload.checksum() == Checksum.CRC32 ? checksum : null)
                .contentMD5(upload.checksum() == Checksum.MD5 ? checksum : null)
                .build();
        String etag = retrier.until(stop)
                .run(
                        action,
                        () -> confirmation(service.put(request, () -> part.newStream(0, stop))
                                .orElse(null)));
        return Upload.receipt(checksum, etag);
    }

    @Override
    public StagedObject finish(Upload upload, long size, List<String> receipts, Cancellation stop) {
        return upload.staged(size, receipts);
    }

    /// Succeeds also if an earlier attempt did, whose answer was lost. A cancellation does not stop a commit.
    void complete(Upload upload, List<String> receipts, Precondition condition) {
        String name = bucket.describe(upload.key());
        CompleteMultipartUploadRequest request = CompleteMultipartUploadRequest.builder()
                .bucket(bucket.name())
                .key(upload.key())
                .uploadId(upload.id())
                .multipartUpload(parts -> parts.parts(upload.parts(receipts)))
                .ifNoneMatch(condition instanceof Precondition.Absent ? "*" : null)
                .ifMatch(condition instanceof Precondition.Unchanged(String etag) ? etag : null)
                .build();
        retrier.until(new Cancellation()).run("publish " + name, () -> {
            try {
                // Some stores ignore the conditions, and MinIO lets If-Match pass for a key that is gone.
                if (!seemsMet(condition, upload.key())) {
                    throw condition.violatedBy(name);
                }
                return confirmation(service.call(client -> client.completeMultipartUpload(request))
                        .eTag());
            } catch (SdkException | IOException | JobException e) {
                Optional<String> published = publishedVersion(upload);
                if (published.isPresent()) {
                    return published.get();
                }
                if (e instanceof S3Exception refusal
                        && (refusal.statusCode() == PRECONDITION_FAILED
                                || Failures.code(refusal).equals("NoSuchKey"))) {
                    throw condition.violatedBy(name);
                }
                throw e;
            }
        });
    }

    private boolean seemsMet(Precondition condition, String key) {
        return switch (condition) {
            case Precondition.Any() -> true;
            case Precondition.Absent() -> catalog.head(key).isEmpty();
            case Precondition.Unchanged(String etag) ->
                catalog.head(key)
                        .filter(now -> Catalog.isSameVersion(now.eTag(), etag))
                        .isPresent();
        };
    }

    /// The ETag of the object at the upload's key, if it is this upload's and may be seen.
    private Optional<String> publishedVersion(Upload upload) {
        try {
            return catalog.head(upload.key())
                    // Header names have no case, and some servers and proxies capitalise them.
                    .filter(head -> head.sdkHttpResponse()
                            .matchingHeaders("x-amz-meta-" + MARKER)
                            .contains(upload.marker()))
                    .map(HeadObjectResponse::eTag);
        } catch (S3Exception refusal) {
            if (!Failures.isFinal(refusal)) {
                throw refusal;
            }
            return Optional.empty();
        }
    }

    /// S3 sends status 200 before it knows the outcome, so only an ETag shows that a write was done.
    private static String confirmation(@Nullable String etag) throws IOException {
        if (etag == null) {
            throw new IOException("the store did not confirm the write");
        }
        return etag;
    }

    @Override
    public void abort(Upload upload, int parts) {
        abort(upload);
    }

    /// Does nothing if the upload has been completed or aborted.
    void abort(Upload upload) {
        abort(upload.key(), upload.id());
    }

    void abort(String key, String id) {
        retrier.forCleaningUp().run("abort the upload of " + bucket.describe(key), () -> {
            try {
                service.call(client -> client.abortMultipartUpload(
                        request -> request.bucket(bucket.name()).key(key).uploadId(id)));
                return true;
            } catch (S3Exception refusal) {
                if (refusal.statusCode() != HttpStatusCode.NOT_FOUND) {
                    throw refusal;
                }
                return false;
            }
        });
    }
}
