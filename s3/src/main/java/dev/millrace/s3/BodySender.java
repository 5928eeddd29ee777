package dev.millrace.s3;

import java.io.FilterOutputStream;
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
            body.transferTo(new FilterOutputStream(socket) {
                @Override
                public void write(byte[] data, int offset, int length) throws IOException {
                    socket.write(data, offset, length);
                    sent.addAndGet(length);
                }
            });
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
