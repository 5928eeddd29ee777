package dev.millrace.s3;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.Listing;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.store.ObjectInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.OptionalObjectAttributes;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/// Finds out what a bucket holds.
final class Catalog {
    private static final Set<String> COLD_CLASSES = Set.of("GLACIER", "DEEP_ARCHIVE");

    private final S3Bucket bucket;
    private final Service service;
    private final Retrier retrier;

    Catalog(S3Bucket bucket, Service service, Retrier retrier) {
        this.bucket = bucket;
        this.service = service;
        this.retrier = retrier;
    }

    /// Some stores quote an ETag in one kind of answer and not in another.
    static boolean isSameVersion(String etag, String other) {
        return etag.replace("\"", "").equals(other.replace("\"", ""));
    }

    Optional<ObjectInfo> stat(String key) {
        if (key.isEmpty()) {
            return Optional.empty();
        }
        return retrier.run("look up " + bucket.describe(key), () -> head(key))
                .map(head -> describe(key, head))
                .filter(object -> !Listing.isFolderMarker(object));
    }

    /// One attempt to get an object's headers.
    Optional<HeadObjectResponse> head(String key) {
        return service.call(client -> {
            try {
                return Optional.of(client.headObject(
                        request -> request.bucket(bucket.name()).key(key)));
            } catch (S3Exception refusal) {
                if (refusal.statusCode() == HttpStatusCode.NOT_FOUND) {
                    return Optional.empty();
                }
                throw Fault.isPassing(refusal.statusCode()) ? refusal : explained(refusal, key, client);
            }
        });
    }

    /// The answer to a HEAD has no room for a reason. A GET fails alike and gives it, unless the fault has passed.
    private RuntimeException explained(S3Exception bare, String key, S3Client client) {
        try {
            client.getObject(request -> request.bucket(bucket.name()).key(key)).abort();
        } catch (S3Exception refusal) {
            if (refusal.statusCode() != HttpStatusCode.NOT_FOUND) {
                return Failures.orMissingKey(refusal);
            }
        }
        return new UncheckedIOException(new IOException("the store answered with status " + bare.statusCode()));
    }

    /// Below the first level, one flat listing takes fewer requests than one for each directory.
    Stream<ObjectInfo> list(String prefix, int depth) {
        ListObjectsV2Request first = ListObjectsV2Request.builder()
                .bucket(bucket.name())
                .prefix(prefix)
                .delimiter(depth == 0 ? "/" : null)
                .encodingType(EncodingType.URL)
                .optionalObjectAttributes(OptionalObjectAttributes.RESTORE_STATUS)
                .build();
        return Listing.of(prefix, depth, token -> {
            ListObjectsV2Response page =
                    page(first.toBuilder().continuationToken(token).build());
            return new Listing.Page(
                    page.contents().stream().map(Catalog::describe).toList(),
                    page.isTruncated() ? page.nextContinuationToken() : null);
        });
    }

    /// Refuses a page that could pass for the last one by mistake.
    private ListObjectsV2Response page(ListObjectsV2Request request) {
        return retrier.run("list " + bucket.describe(request.prefix()), () -> {
            ListObjectsV2Response page = service.call(client -> client.listObjectsV2(request));
            String next = page.nextContinuationToken();
            boolean leadsOn = next != null && !next.isEmpty() && !next.equals(request.continuationToken());
            if (page.isTruncated() == null || (page.isTruncated() && !leadsOn)) {
                throw new IOException("the store sent an incomplete listing");
            }
            return page;
        });
    }

    private static ObjectInfo describe(String key, HeadObjectResponse head) {
        if (head.contentLength() == null || head.eTag() == null) {
            throw unpinnable(key);
        }
        boolean cold = isCold(head.storageClassAsString()) || head.archiveStatusAsString() != null;
        boolean restored = head.restore() != null && head.restore().contains("ongoing-request=\"false\"");
        Instant modified = requireNonNullElse(head.lastModified(), Instant.EPOCH);
        return new ObjectInfo(key, head.contentLength(), head.eTag(), modified, cold && !restored);
    }

    private static ObjectInfo describe(S3Object listed) {
        if (listed.size() == null || (listed.eTag() == null && listed.size() > 0)) {
            throw unpinnable(listed.key());
        }
        boolean restored =
                listed.restoreStatus() != null && listed.restoreStatus().restoreExpiryDate() != null;
        return new ObjectInfo(
                listed.key(),
                listed.size(),
                requireNonNullElse(listed.eTag(), ""),
                requireNonNullElse(listed.lastModified(), Instant.EPOCH),
                isCold(listed.storageClassAsString()) && !restored);
    }

    private static JobException unpinnable(String key) {
        return new JobException("the store gives no size or no ETag for " + Messages.quote(key)
                + "; check that the endpoint is an S3 service");
    }

    private static boolean isCold(@Nullable String storageClass) {
        return storageClass != null && COLD_CLASSES.contains(storageClass);
    }
}
