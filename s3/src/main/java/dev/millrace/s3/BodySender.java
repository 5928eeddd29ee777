package dev.millrace.s3;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hc.core5.concurrent.Cancellable;
import software.amazon.awssdk.http.ContentStreamProvider;

/// Sends a request's body in large writes, and breaks the request off if the peer stops taking them: a socket has no
/// time limit for writing.
final class BodySender {
    /// The most that the JDK passes to a socket at once.
    private static final int WRITE_BYTES = 128 << 10;

    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[WRITE_BYTES]);

    private final ContentStreamProvider content;
    private final Cancellable request;
    private final Duration patience;
    private final AtomicLong sent = new AtomicLong();
    private volatile boolean ended;

    BodySender(ContentStreamProvider content, Cancellable request, Duration patience) {
        this.content = content;
        this.request = request;
        this.patience = patience;
    }

    void send(OutputStream socket) throws IOException {
        watch(sent.get());
        try (InputStream body = content.newStream()) {
            byte[] buffer = BUFFER.get();
            for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
                socket.write(buffer, 0, count);
                sent.addAndGet(count);
            }
        } finally {
            ended = true;
        }
    }

    private void watch(long sentBefore) {
        CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> {
                    long sentNow = sent.get();
                    if (ended) {
                        return;
                    }
                    if (sentNow == sentBefore) {
                        request.cancel();
                    } else {
                        watch(sentNow);
                    }
                });
    }
}
