package dev.millrace.core.remote;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.error.JobException;
import dev.millrace.core.store.ObjectInfo;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A range of one version of an object. A download that breaks is taken up after its last byte.
public final class ResumingStream extends BlockInputStream {
    /// An answer's body.
    ///
    /// @param drop ends it without downloading the rest
    public record Download(InputStream body, Runnable drop) {}

    /// A store's request for a range.
    public interface Ranges {
        /// Asks once for the bytes from `start` up to `end`, and fails unless the answer is just those of this version.
        Download get(ObjectInfo object, long start, long end) throws IOException;
    }

    private final Ranges ranges;
    private final Retrier retrier;
    private final String action;
    private final ObjectInfo object;
    private final long end;
    private long position;
    private @Nullable Download download;

    public ResumingStream(Ranges ranges, Retrier retrier, String action, ObjectInfo object, long offset, long length) {
        Objects.checkFromIndexSize(offset, length, object.size());
        this.ranges = ranges;
        this.retrier = retrier;
        this.action = action;
        this.object = object;
        this.position = offset;
        this.end = offset + length;
    }

    /// Fails unless an answer's status and headers show the range that was asked for.
    ///
    /// @param whole whether the status was 200, with which a server sends all of an object
    public static void checkRange(
            String action,
            ObjectInfo object,
            long start,
            long end,
            boolean whole,
            Function<String, Optional<String>> headers) {
        String range = start + "-" + (end - 1);
        boolean asAsked = whole
                ? start == 0
                        && end == object.size()
                        && headers.apply("Content-Length").equals(Optional.of(Long.toString(end)))
                : headers.apply("Content-Range").equals(Optional.of("bytes " + range + "/" + object.size()));
        if (!asAsked) {
            throw new JobException("cannot " + action + ": the store did not answer with the bytes " + range + " of "
                    + object.size() + " that were asked for");
        }
    }

    /// Each read has the full number of retries, so only failures without progress add up.
    @Override
    protected int readSome(byte[] target, int start, int limit) {
        if (position == end) {
            return -1;
        }
        int wanted = (int) Math.min(limit, end - position);
        Retrier.Attempt<Integer> read = () -> readOnce(target, start, wanted);
        int count = download == null ? retrier.run(action, read) : retrier.carryOn(action, read);
        position += count;
        return count;
    }

    private int readOnce(byte[] target, int start, int wanted) throws IOException {
        try {
            if (download == null) {
                download = ranges.get(object, position, end);
            }
            InputStream body = download.body;
            int count = body.read(target, start, wanted);
            if (count < 0) {
                throw new EOFException("the download ended early");
            }
            if (position + count == end) {
                download = null;
                body.close(); // Frees the connection for the next range.
            }
            return count;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        if (download != null) {
            download.drop.run();
            download = null;
        }
    }
}
