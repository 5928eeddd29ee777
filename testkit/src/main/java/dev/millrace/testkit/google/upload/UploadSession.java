package dev.millrace.testkit.google.upload;

import dev.millrace.testkit.google.disk.BulkInputStream;
import dev.millrace.testkit.google.disk.Spool;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// One resumable upload.
final class UploadSession {
    private final Spool spool;
    private final Receiver receiver;
    private final Instant expiry;
    private long total;
    /// Once the session is over, every request gets this answer.
    private volatile @Nullable Response outcome;

    UploadSession(Spool spool, Receiver receiver, Instant expiry, long total) {
        this.spool = spool;
        this.receiver = receiver;
        this.expiry = expiry;
        this.total = total;
    }

    boolean isOpen() {
        return outcome == null;
    }

    boolean isExpired(Instant now) {
        return now.isAfter(expiry);
    }

    /// Drops the bytes of an unfinished upload, and answers with `answer` from now on.
    synchronized Response end(Response answer) {
        if (outcome == null) {
            spool.blob().delete();
        }
        outcome = answer;
        return answer;
    }

    synchronized Response cancel() {
        Response settled = outcome;
        return settled != null ? settled : end(new ApiException(499, "clientClosedRequest", "Cancelled").response());
    }

    synchronized Response put(Request request) throws IOException {
        Response settled = outcome;
        if (settled != null) {
            return settled;
        }
        ContentRange range = ContentRange.of(request);
        if (range.first() > spool.size()) {
            return Response.text(
                    503,
                    "text/plain; charset=utf-8",
                    ("Invalid request. According to the Content-Range header, the upload offset is %d byte(s), "
                                    + "which exceeds already uploaded size of %d byte(s).")
                            .formatted(range.first(), spool.size()));
        }
        check(range);
        InputStream chunk = new Exactly(request.media(), range.length());
        chunk.skipNBytes(Math.min(range.length(), spool.size() - range.first()));
        spool.append(chunk);
        total = Math.max(total, range.total());
        if (range.total() == spool.size()) {
            return finish(request);
        }
        Response incomplete = Response.empty(308);
        return spool.size() == 0 ? incomplete : incomplete.header("Range", "bytes=0-" + (spool.size() - 1));
    }

    private void check(ContentRange range) {
        boolean contradicts = total >= 0 && (range.end() > total || (range.total() >= 0 && range.total() != total));
        if (contradicts || (range.total() >= 0 && range.total() < spool.size())) {
            throw ApiException.invalid("Invalid request. The total size in the Content-Range header does not match "
                    + "the size that was declared or already uploaded.");
        }
        if (range.end() != range.total() && range.length() % Spool.BLOCK != 0) {
            throw ApiException.invalid("Invalid request. The number of bytes uploaded is required to be a multiple of "
                    + "262144, except for the final request. The received request contained " + range.length()
                    + " bytes.");
        }
    }

    private Response finish(Request request) throws IOException {
        try {
            Response answer = receiver.finish(request, spool.blob());
            outcome = answer;
            return answer;
        } catch (ApiException e) {
            outcome = e.response();
            throw e;
        }
    }

    /// Refuses a body of another length than its range before handing out its last bytes.
    private static final class Exactly extends BulkInputStream {
        private final InputStream in;
        private long remaining;

        Exactly(InputStream in, long length) {
            this.in = in;
            this.remaining = length;
        }

        @Override
        protected int readSome(byte[] into, int offset, int length) throws IOException {
            int count = remaining == 0 ? -1 : in.read(into, offset, (int) Math.min(length, remaining));
            remaining -= Math.max(count, 0);
            if (remaining == 0 ? in.read() >= 0 : count < 0) {
                throw ApiException.invalid("Invalid request. The size of the body does not match its Content-Range.");
            }
            return count;
        }
    }
}
