package dev.millrace.google.client;

import com.google.api.client.http.HttpContent;
import dev.millrace.core.error.JobException;
import dev.millrace.core.remote.Part;
import dev.millrace.core.runtime.Cancellation;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;

/// The bytes of a part from an offset on, as the body of a request.
///
/// A socket has no time limit for writing. So the bytes are written by a virtual thread, whose interruption closes the
/// socket, and the request's own thread watches its progress.
record PartContent(Part part, long offset, Cancellation stop, Duration patience) implements HttpContent {
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(250);

    @Override
    public long getLength() {
        return part.size() - offset;
    }

    @Override
    public String getType() {
        return "application/octet-stream";
    }

    @Override
    public boolean retrySupported() {
        return true;
    }

    @Override
    public void writeTo(OutputStream socket) throws IOException {
        var progressNanos = new AtomicLong(System.nanoTime());
        var writing = new FutureTask<>(() -> part.newStream(offset, stop).transferTo(new FilterOutputStream(socket) {
            @Override
            public void write(byte[] data, int start, int length) throws IOException {
                socket.write(data, start, length);
                progressNanos.set(System.nanoTime());
            }
        }));
        Thread writer = Thread.ofVirtual().start(writing);
        try {
            while (!writer.join(WATCH_INTERVAL)) {
                stop.throwIfCancelled();
                if (System.nanoTime() - progressNanos.get() > patience.toNanos()) {
                    throw new SocketTimeoutException("the service stopped taking the upload");
                }
            }
        } catch (InterruptedException e) {
            throw JobException.interrupted(e);
        } finally {
            writer.interrupt();
        }
        if (writing.state() == Future.State.FAILED) {
            throw writing.exceptionNow() instanceof IOException e ? e : new IOException(writing.exceptionNow());
        }
    }
}
