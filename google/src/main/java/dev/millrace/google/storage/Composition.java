package dev.millrace.google.storage;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.services.storage.model.ComposeRequest;
import com.google.api.services.storage.model.StorageObject;
import dev.millrace.core.remote.MultipartWriter;
import dev.millrace.core.remote.Part;
import dev.millrace.core.runtime.Cancellation;
import dev.millrace.core.runtime.Cleanup;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/// Stages an object as parts, each an object of its own, and publishes it by composing them.
///
/// A resumable upload straight to the key would take one connection only, and could not be held back until the commit
/// without keeping its last bytes. The parts lie under [#ROOT], outside any prefix that a reader of the key may list.
final class Composition implements MultipartWriter.Protocol<Composition.Upload> {
    private static final String ROOT = ".millrace-staging/";

    /// Names the upload in the published object's metadata, to tell it from anyone else's.
    private static final String MARKER = "millrace-upload";

    private static final int MAX_SOURCES = 32;

    /// @param id random
    /// @param run tells the pieces of a resumed job from those of its earlier runs, which may yet arrive
    record Upload(String key, String id, String run) {
        /// The parts are level 0. Each piece of a higher level joins [#MAX_SOURCES] of the level below.
        String piece(int level, int number) {
            return ROOT + id + "/" + run + level + "-" + number;
        }
    }

    private final GcsBucket spec;
    private final Bucket bucket;
    private final Log log;

    /// Whether a later run may need the parts, so that they stay until the upload is published or discarded.
    private final boolean resumable;

    Composition(GcsBucket spec, Bucket bucket, JobContext context) {
        this.spec = spec;
        this.bucket = bucket;
        this.log = context.log();
        this.resumable = context.journal().isKept();
    }

    static boolean isStaged(@Nullable String key) {
        return key != null && key.startsWith(ROOT);
    }

    @Override
    public Upload start(String key, Cancellation stop) {
        return new Upload(key, UUID.randomUUID().toString(), "");
    }

    @Override
    public String handle(Upload upload) {
        return upload.id;
    }

    @Override
    public Upload reopen(String key, String handle) {
        return new Upload(key, handle, UUID.randomUUID() + "-");
    }

    @Override
    public String send(Upload upload, int number, Part part, Cancellation stop) {
        String piece = upload.piece(0, number);
        bucket.put(piece, part, "write " + spec.describe(upload.key), stop);
        return piece;
    }

    /// Joins the parts until one request can publish them.
    @Override
    public StagedObject finish(Upload upload, long size, List<String> parts, Cancellation stop) {
        List<String> pieces = parts;
        for (int level = 1; pieces.size() > MAX_SOURCES; level++) {
            List<String> joined = new ArrayList<>();
            for (List<String> group :
                    pieces.stream().gather(Gatherers.windowFixed(MAX_SOURCES)).toList()) {
                String piece = upload.piece(level, joined.size() + 1);
                bucket.retrier()
                        .until(stop)
                        .run("write " + spec.describe(upload.key), () -> compose(group, piece, upload.id, null));
                joined.add(piece);
            }
            if (!resumable) {
                bucket.delete(pieces);
            }
            pieces = joined;
        }
        return new StagedObject(upload.key, size, upload.id, pieces);
    }

    @Override
    public void abort(Upload upload, int parts) {
        List<String> pieces = new ArrayList<>();
        for (int level = 0, count = parts; count > 0; level++) {
            for (int number = 1; number <= count; number++) {
                pieces.add(upload.piece(level, number));
            }
            count = count > MAX_SOURCES ? Math.ceilDiv(count, MAX_SOURCES) : 0;
        }
        bucket.delete(pieces);
    }

    /// Succeeds also if an earlier attempt did, whose answer was lost. A cancellation does not stop a commit.
    void publish(StagedObject staged, Precondition condition) {
        String name = spec.describe(staged.key());
        Long generation = switch (condition) {
            case Precondition.Any() -> null;
            case Precondition.Absent() -> 0L;
            case Precondition.Unchanged(String etag) -> Long.valueOf(etag);
        };
        bucket.retrier().until(new Cancellation()).run("publish " + name, () -> {
            try {
                return compose(staged.parts(), staged.key(), staged.handle(), generation);
            } catch (IOException e) {
                Optional<StorageObject> ours = bucket.findOnce(staged.key())
                        .filter(object -> object.getMetadata() != null
                                && staged.handle().equals(object.getMetadata().get(MARKER)));
                if (ours.isEmpty()
                        && e instanceof GoogleJsonResponseException refusal
                        && refusal.getStatusCode() == HttpStatusCodes.STATUS_CODE_PRECONDITION_FAILED) {
                    throw condition.violatedBy(name);
                }
                return ours.orElseThrow(() -> e);
            }
        });
        Cleanup.orWarn(log, () -> discard(staged));
    }

    void discard(StagedObject staged) {
        bucket.delete(
                resumable
                        ? List.copyOf(
                                bucket.changeTimes(ROOT + staged.handle() + "/").keySet())
                        : staged.parts());
    }

    int sweep(Instant before) {
        return bucket.sweep(ROOT, key -> key.substring(0, key.lastIndexOf('/')), before);
    }

    /// @param generation that the key must have: zero for none, null for any
    private StorageObject compose(List<String> sources, String key, String id, @Nullable Long generation)
            throws IOException {
        var request = new ComposeRequest()
                .setDestination(
                        new StorageObject().setContentType(spec.contentType()).setMetadata(Map.of(MARKER, id)))
                .setSourceObjects(sources.stream()
                        .map(source -> new ComposeRequest.SourceObjects().setName(source))
                        .toList());
        return bucket.objects()
                .compose(spec.name(), key, request)
                .setIfGenerationMatch(generation)
                .execute();
    }
}
