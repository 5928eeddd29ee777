package dev.millrace.google.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.api.client.googleapis.json.GoogleJsonResponseException;
import com.google.api.client.googleapis.services.json.AbstractGoogleJsonClient;
import com.google.api.client.http.EmptyContent;
import com.google.api.client.http.GenericUrl;
import com.google.api.client.http.HttpContent;
import com.google.api.client.http.HttpRequest;
import com.google.api.client.http.HttpResponse;
import com.google.api.client.http.HttpStatusCodes;
import com.google.api.client.http.json.JsonHttpContent;
import com.google.api.client.json.GenericJson;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Part;
import dev.millrace.core.runtime.Cancellation;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// One upload by Google's resumable protocol, in chunks that are sent one after another.
///
/// Only the chunk at hand is kept. After a fault the service is asked what it has stored, and the rest of the chunk
/// follows; if it has lost the upload, one that is still in its first chunk starts again. The clients' own uploaders
/// cannot do this, and BigQuery's loses a load whose size is a multiple of its chunks.
///
/// @param <T> the resource that starts the upload and that the service answers its end with
public final class ResumableUpload<T extends GenericJson> {
    /// The service has lost chunks that are no longer at hand, so only a new upload can succeed.
    public static final class Lost extends RuntimeException {
        private Lost() {
            super("the service has lost the upload", null, false, false);
        }

        /// For a caller that cannot start again.
        public JobException failure(String action) {
            return new JobException("cannot " + action + ": " + getMessage());
        }
    }

    /// Every chunk but the last is a multiple of this.
    public static final int CHUNK_UNIT = 256 << 10;

    static final int INCOMPLETE = 308;
    private static final int GONE = 410;
    private static final Pattern STORED_RANGE = Pattern.compile("bytes=0-(\\d{1,18})");
    private static final Pattern CHECKSUM_REFUSAL = Pattern.compile("(?i)crc32c|checksum");

    private final GoogleClient client;
    private final AbstractGoogleJsonClient api;
    private final GenericUrl collection;
    private final T resource;
    private final Class<T> type;
    private final String action;
    private final Cancellation stop;

    private @Nullable GenericUrl session;
    private long chunkStart;
    private long stored;

    /// Whether a request went without an answer, so that the service may have more than `stored`.
    private boolean unsure;

    private @Nullable T result;

    /// @param path of the resource's collection under the API's base, such as `b/name/o`
    /// @param action what the user is told cannot be done
    public ResumableUpload(
            GoogleClient client,
            AbstractGoogleJsonClient api,
            String path,
            T resource,
            Class<T> type,
            String action,
            Cancellation stop) {
        this.client = client;
        this.api = api;
        this.collection =
                new GenericUrl(api.getRootUrl() + "upload/" + api.getServicePath() + path + "?uploadType=resumable");
        this.resource = resource;
        this.type = type;
        this.action = action;
        this.stop = stop;
    }

    /// Sends a chunk that is not the last.
    public void send(Part chunk) {
        transfer(chunk, false);
    }

    /// Sends the last chunk, which may be empty, and returns what the service has made of the upload.
    public T finish(Part chunk) {
        transfer(chunk, true);
        return requireNonNull(result);
    }

    private void transfer(Part chunk, boolean last) {
        try {
            client.retrier().until(stop).run(action, () -> attempt(chunk, last));
            chunkStart += chunk.size();
        } catch (RuntimeException e) {
            abandon();
            throw e;
        }
    }

    private boolean attempt(Part chunk, boolean last) throws IOException {
        long end = chunkStart + chunk.size();
        if (session == null) {
            start();
        } else if (unsure || stored < chunkStart) {
            put("*/*", new EmptyContent());
        }
        if (stored < chunkStart && result == null) {
            throw new IOException("the service does not confirm the bytes that it has taken before");
        }
        while (last ? result == null : stored < end) {
            long before = stored;
            if (before < chunkStart || before > end || result != null) {
                throw new JobException("cannot " + action + ": the service has other bytes than were sent to it");
            }
            // Stored bytes that are sent again are ignored, which keeps the length a multiple of the unit.
            long from = before - before % CHUNK_UNIT;
            String bytes = from == end ? "*" : from + "-" + (end - 1);
            put(
                    bytes + "/" + (last ? end : "*"),
                    new PartContent(chunk, from - chunkStart, stop, client.sendTimeout()));
            if (stored <= before && result == null) {
                throw new IOException("the service stored none of what was sent to it");
            }
        }
        return true;
    }

    private void start() throws IOException {
        HttpResponse response = execute(
                api.getRequestFactory().buildPostRequest(collection, new JsonHttpContent(GoogleClient.JSON, resource)));
        response.ignore();
        String location = response.getHeaders().getLocation();
        if (location == null) {
            throw new IOException("the service gave the upload no address");
        }
        session = new GenericUrl(location, true);
        stored = 0;
    }

    private void put(String range, HttpContent content) throws IOException {
        HttpRequest request = api.getRequestFactory().buildPutRequest(requireNonNull(session), content);
        request.getHeaders().setContentRange("bytes " + range);
        unsure = true;
        HttpResponse response;
        try {
            response = execute(request);
        } catch (GoogleJsonResponseException refusal) {
            throw refused(refusal);
        }
        if (response.isSuccessStatusCode()) {
            result = response.parseAs(type);
        } else {
            response.ignore();
            Matcher kept = STORED_RANGE.matcher(
                    requireNonNullElse(response.getHeaders().getRange(), ""));
            stored = kept.matches() ? Long.parseLong(kept.group(1)) + 1 : 0;
        }
        unsure = false;
    }

    private IOException refused(GoogleJsonResponseException refusal) {
        int status = refusal.getStatusCode();
        boolean lost = status == HttpStatusCodes.STATUS_CODE_NOT_FOUND || status == GONE;
        boolean damaged = status == HttpStatusCodes.STATUS_CODE_BAD_REQUEST
                && CHECKSUM_REFUSAL.matcher(Refusals.message(refusal)).find();
        if (lost && chunkStart > 0) {
            throw new Lost();
        }
        if (chunkStart > 0 || !(lost || damaged)) {
            return refusal;
        }
        abandon();
        return new IOException(lost ? "the service has lost the upload" : "the bytes were damaged on their way");
    }

    /// Ends an unfinished upload, so that a request that is still on its way cannot complete it.
    public void abandon() {
        if (session != null && result == null) {
            try {
                execute(api.getRequestFactory().buildDeleteRequest(session)).ignore();
            } catch (IOException _) {
                // It expires by itself, and takes up no room meanwhile.
            }
        }
        session = null;
    }

    private HttpResponse execute(HttpRequest request) throws IOException {
        return request.setParser(api.getObjectParser())
                .setThrowExceptionOnExecuteError(false)
                .execute();
    }
}
