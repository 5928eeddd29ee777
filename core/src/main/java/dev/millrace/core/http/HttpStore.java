package dev.millrace.core.http;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Fault;
import dev.millrace.core.remote.ResumingStream;
import dev.millrace.core.remote.Retrier;
import dev.millrace.core.runtime.JobContext;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.ObjectWriter;
import dev.millrace.core.store.Precondition;
import dev.millrace.core.store.StagedObject;
import dev.millrace.core.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Reads in ranges what the server offers ranges and a version of. Anything else is one stream of unknown size, which
/// cannot be taken up if it breaks.
final class HttpStore implements Store {
    private static final int OK = 200;
    private static final int NO_CONTENT = 204;
    private static final int PARTIAL = 206;
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final Set<Integer> MISSING = Set.of(404, 410);
    private static final Pattern FIRST_BYTE = Pattern.compile("bytes 0-0/(\\d{1,18})");

    private final Addresses addresses;
    private final Requests requests;
    private final Watchdog watchdog;
    private final Retrier retrier;

    HttpStore(HttpSite site, JobContext context) {
        this.addresses = new Addresses(site.query());
        this.requests = new Requests(site);
        this.watchdog = new Watchdog(site.patience());
        this.retrier = new Retrier(site.retries(), requests, context.cancellation(), context.log());
    }

    @Override
    public String describe(String key) {
        return addresses.describe(key);
    }

    @Override
    public String path(String key) {
        return addresses.uri(key).getPath();
    }

    @Override
    public Optional<List<String>> keysNamedBy(String pattern) {
        return Optional.of(addresses.keys(pattern));
    }

    /// Asks for the first byte: that shows whether ranges work, and a signed URL allows no HEAD.
    @Override
    public Optional<ObjectInfo> stat(String key) {
        return retrier.run("look up " + describe(key), () -> {
            HttpResponse<InputStream> response = requests.get(addresses.uri(key), Map.of("Range", "bytes=0-0"));
            response.body().close();
            int status = response.statusCode();
            if (MISSING.contains(status)) {
                return Optional.empty();
            }
            if (!Set.of(OK, NO_CONTENT, PARTIAL, RANGE_NOT_SATISFIABLE).contains(status)) {
                throw new Requests.Refusal(response);
            }
            HttpHeaders headers = response.headers();
            Matcher range =
                    FIRST_BYTE.matcher(headers.firstValue("Content-Range").orElse(""));
            boolean pinned = !etag(headers).isEmpty() || !modified(headers).equals(Instant.EPOCH);
            long size = status == PARTIAL && pinned && range.matches()
                    ? Long.parseLong(range.group(1))
                    : ObjectInfo.UNKNOWN_SIZE;
            return Optional.of(new ObjectInfo(key, size, etag(headers), modified(headers), false));
        });
    }

    /// A weak one does not vouch for the bytes.
    private static String etag(HttpHeaders headers) {
        return headers.firstValue("ETag").filter(etag -> !etag.startsWith("W/")).orElse("");
    }

    private static Instant modified(HttpHeaders headers) {
        try {
            return headers.firstValue("Last-Modified")
                    .map(text -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from))
                    .orElse(Instant.EPOCH);
        } catch (DateTimeException _) {
            return Instant.EPOCH;
        }
    }

    @Override
    public ObjectReader open(ObjectInfo object) {
        String action = "read " + describe(object.key());
        return object.isPipe()
                ? (_, _) -> retrier.run(action, () -> whole(object))
                : (offset, length) -> new ResumingStream(this::download, retrier, action, object, offset, length);
    }

    private InputStream whole(ObjectInfo object) throws IOException {
        HttpResponse<InputStream> response = requests.get(addresses.uri(object.key()), Map.of());
        if (response.statusCode() != OK && response.statusCode() != NO_CONTENT) {
            response.body().close();
            throw new Requests.Refusal(response);
        }
        return watchdog.watch(response.body());
    }

    /// Goes by the version in the answer and not by `If-Match`, which many servers ignore.
    private ResumingStream.Download download(ObjectInfo object, long start, long end) throws IOException {
        HttpResponse<InputStream> response =
                requests.get(addresses.uri(object.key()), Map.of("Range", "bytes=" + start + "-" + (end - 1)));
        Watchdog.Body body = watchdog.watch(response.body());
        try {
            int status = response.statusCode();
            HttpHeaders headers = response.headers();
            if (status != OK && status != PARTIAL && status != RANGE_NOT_SATISFIABLE) {
                throw new Requests.Refusal(response);
            }
            boolean same = object.etag().isEmpty()
                    ? modified(headers).equals(object.modified())
                    : etag(headers).equals(object.etag());
            if (!same || status == RANGE_NOT_SATISFIABLE) {
                throw new Requests.Refusal(Fault.CHANGED);
            }
            ResumingStream.checkRange(
                    "read " + describe(object.key()), object, start, end, status == OK, headers::firstValue);
        } catch (RuntimeException e) {
            body.close();
            throw e;
        }
        return new ResumingStream.Download(body, body::close);
    }

    @Override
    public Stream<ObjectInfo> list(String prefix, int depth) {
        throw new UsageException("an http:// or https:// location cannot be listed; name its files with braces");
    }

    @Override
    public ObjectWriter create(String key, long expectedBytes) {
        throw HttpSite.readOnly();
    }

    @Override
    public void publish(StagedObject staged, Precondition condition) {
        throw HttpSite.readOnly();
    }

    @Override
    public void discard(StagedObject staged) {
        throw HttpSite.readOnly();
    }

    @Override
    public void delete(String key) {
        throw HttpSite.readOnly();
    }

    @Override
    public void close() {
        watchdog.close();
        requests.close();
    }
}
