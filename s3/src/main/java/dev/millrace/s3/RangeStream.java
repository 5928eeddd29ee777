package dev.millrace.s3;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectInfo;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.HttpStatusCode;
import software.amazon.awssdk.http.SdkHttpResponse;

/// A range of one version of an object. A download that breaks is taken up after its last byte.
final class RangeStream extends BlockInputStream {
    /// A successful answer to a request for a range.
    record Answer(SdkHttpResponse head, AbortableInputStream body) {}

    private final Service service;
    private final Retrier retrier;
    private final String action;
    private final ObjectInfo object;
    private final long end;
    private long position;
    private @Nullable AbortableInputStream body;

    RangeStream(Service service, Retrier retrier, String action, ObjectInfo object, long offset, long length) {
        Objects.checkFromIndexSize(offset, length, object.size());
        this.service = service;
        this.retrier = retrier;
        this.action = action;
        this.object = object;
        this.position = offset;
        this.end = offset + length;
    }

    /// Each read has the full number of retries, so only failures without progress add up.
    @Override
    protected int readSome(byte[] target, int start, int limit) {
        if (position == end) {
            return -1;
        }
        int wanted = (int) Math.min(limit, end - position);
        int count = retrier.run(action, () -> readOnce(target, start, wanted));
        position += count;
        return count;
    }

    private int readOnce(byte[] target, int start, int wanted) throws IOException {
        try {
            AbortableInputStream stream = body == null ? request() : body;
            int count = stream.read(target, start, wanted);
            if (count < 0) {
                throw new EOFException("the download ended early");
            }
            if (position + count == end) {
                body = null;
                stream.close(); // Frees the connection for the next range.
            }
            return count;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    private AbortableInputStream request() throws IOException {
        String range = position + "-" + (end - 1);
        Answer answer = service.get(object, "bytes=" + range);
        body = answer.body();
        SdkHttpResponse head = answer.head();
        // Not every store heeds If-Match.
        if (!head.firstMatchingHeader("ETag")
                .map(etag -> Catalog.isSameVersion(etag, object.etag()))
                .orElse(true)) {
            throw new JobException("cannot " + action + ": " + Failure.CHANGED);
        }
        boolean asAsked = head.statusCode() == HttpStatusCode.OK
                ? position == 0 && end == object.size() && has(head, "Content-Length", Long.toString(end))
                : has(head, "Content-Range", "bytes " + range + "/" + object.size());
        if (!asAsked) {
            throw new JobException("cannot " + action + ": the store did not answer with the bytes " + range + " of "
                    + object.size() + " that were asked for");
        }
        return answer.body();
    }

    private static boolean has(SdkHttpResponse head, String header, String value) {
        return head.firstMatchingHeader(header).filter(value::equals).isPresent();
    }

    /// Drops the connection if bytes are left, as closing the body would download them.
    @Override
    public void close() {
        if (body != null) {
            body.abort();
            body = null;
        }
    }
}
