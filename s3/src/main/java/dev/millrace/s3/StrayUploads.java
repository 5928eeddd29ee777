package dev.millrace.s3;

import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Retrier;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// Finds the uploads that attempts to start one have opened, if their answers were lost. S3 keeps those for ever.
///
/// A listing shows no metadata, so they are told by their circumstances: the same key, no parts, a start between the
/// first attempt and the one that succeeded, and no more of them than answers were lost. In any doubt none is named.
final class StrayUploads {
    /// Some stores give times in whole seconds.
    private static final Duration CLOCK_STEP = Duration.ofSeconds(1);

    private final S3Bucket bucket;
    private final Service service;
    private final String key;
    private final long startNanos = System.nanoTime();
    private int lostAnswers;

    StrayUploads(S3Bucket bucket, Service service, String key) {
        this.bucket = bucket;
        this.service = service;
        this.key = key;
    }

    /// Makes one attempt, and notes if it may have taken effect unseen.
    Upload noting(Supplier<Upload> attempt) {
        try {
            return attempt.get();
        } catch (RuntimeException e) {
            boolean refused =
                    e instanceof S3Exception refusal && !Failures.code(refusal).equals("InternalError");
            lostAnswers += refused ? 0 : 1;
            throw e;
        }
    }

    /// Returns their IDs. Makes no request unless an answer was lost.
    List<String> find(Upload started, Retrier retrier) {
        Duration window = Duration.ofNanos(System.nanoTime() - startNanos).plus(CLOCK_STEP);
        try {
            return lostAnswers == 0 ? List.of() : retrier.run("list uploads", () -> list(started, window));
        } catch (JobException _) {
            return List.of(); // The permission is optional, and an upload without parts costs nothing.
        }
    }

    private List<String> list(Upload started, Duration window) {
        List<MultipartUpload> open = service
                .call(client -> client.listMultipartUploads(
                        request -> request.bucket(bucket.name()).prefix(key)))
                .uploads()
                .stream()
                .filter(upload -> key.equals(upload.key()) && upload.initiated() != null)
                .toList();
        List<String> strays = open.stream()
                .filter(upload -> started.id().equals(upload.uploadId()))
                .flatMap(ours ->
                        open.stream().filter(other -> !other.equals(ours) && began(other, ours.initiated(), window)))
                .map(MultipartUpload::uploadId)
                .filter(this::hasNoParts)
                .toList();
        return strays.size() <= lostAnswers ? strays : List.of();
    }

    private static boolean began(MultipartUpload upload, Instant latest, Duration window) {
        return !upload.initiated().isAfter(latest) && upload.initiated().isAfter(latest.minus(window));
    }

    private boolean hasNoParts(String id) {
        return service.call(client -> client.listParts(
                        request -> request.bucket(bucket.name()).key(key).uploadId(id)))
                .parts()
                .isEmpty();
    }
}
