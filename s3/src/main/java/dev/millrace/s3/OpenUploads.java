package dev.millrace.s3;

import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.state.Journal;
import dev.millrace.core.store.StagedObject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Exception;

/// Finds and aborts the uploads that jobs have left open.
record OpenUploads(S3Bucket bucket, Service service, Retrier retrier, Uploads uploads, Journal journal) {
    private static final String ASKED = "upload asked for";

    /// How far the store's time of an upload may lie from that of the request for it.
    private static final Duration LEEWAY = Duration.ofMinutes(1);

    private record Asked(String bucket, String key, Instant time) {}

    /// The store chooses an upload's ID, and a kill may come before the journal has that.
    void noteRequest(String key) {
        if (journal.isKept()) {
            journal.note(ASKED, new Asked(bucket.name(), key, Instant.now()));
        }
    }

    /// An upload whose ID was never noted has no parts, and is known by its key and its time.
    void discardNoted(List<StagedObject> noted) {
        Cleanup.each(noted, staged -> uploads.abort(Upload.of(staged)));
        Map<String, Long> answers =
                noted.stream().collect(Collectors.groupingBy(StagedObject::key, Collectors.counting()));
        journal.all(ASKED, Asked.class).stream()
                .filter(asked -> asked.bucket.equals(bucket.name()))
                .collect(Collectors.groupingBy(Asked::key))
                .forEach((key, requests) -> {
                    if (requests.size() > answers.getOrDefault(key, 0L)) {
                        abortAll(
                                key,
                                upload -> upload.key().equals(key)
                                        && requests.stream()
                                                .anyMatch(asked -> Duration.between(asked.time, upload.initiated())
                                                                .abs()
                                                                .compareTo(LEEWAY)
                                                        < 0)
                                        && partTimes(upload).isEmpty());
                    }
                });
    }

    int sweep(String prefix, Instant before) {
        return abortAll(
                prefix,
                upload -> upload.initiated().isBefore(before)
                        && partTimes(upload).stream().allMatch(before::isAfter));
    }

    private int abortAll(String prefix, Predicate<MultipartUpload> abandoned) {
        List<MultipartUpload> open = retrier.run(
                "list the uploads of " + bucket.describe(prefix),
                () -> service.call(client -> client
                        .listMultipartUploadsPaginator(
                                request -> request.bucket(bucket.name()).prefix(prefix))
                        .uploads()
                        .stream()
                        .toList()));
        List<MultipartUpload> dead = open.stream().filter(abandoned).toList();
        Cleanup.each(dead, upload -> uploads.abort(upload.key(), upload.uploadId()));
        return dead.size();
    }

    private List<Instant> partTimes(MultipartUpload upload) {
        return retrier.run("list the parts of " + bucket.describe(upload.key()), () -> {
            try {
                return service.call(client -> client
                        .listPartsPaginator(request ->
                                request.bucket(bucket.name()).key(upload.key()).uploadId(upload.uploadId()))
                        .parts()
                        .stream()
                        .map(part -> part.lastModified())
                        .toList());
            } catch (S3Exception refusal) {
                if (Failures.code(refusal).equals("NoSuchUpload")) {
                    return List.of(); // It has ended since it was listed.
                }
                throw refusal;
            }
        });
    }
}
