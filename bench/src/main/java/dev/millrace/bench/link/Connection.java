package dev.millrace.bench.link;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/// One client's connection to the server, carried by a thread for each direction. It never looks at the bytes: in
/// HTTP/1.1 the two sides take turns, so what the server sends first after the client has spoken starts an answer.
final class Connection {
    private final SocketChannel client;
    private final SocketChannel server;
    private final Duration latency;
    private final long bytesPerSecond;
    private final AtomicBoolean answerDue = new AtomicBoolean();

    Connection(SocketChannel client, SocketChannel server, Duration latency, long bytesPerSecond) {
        this.client = client;
        this.server = server;
        this.latency = latency;
        this.bytesPerSecond = bytesPerSecond;
    }

    /// Returns when the client has no more to send. The server may still be answering.
    void carryRequests(ByteBuffer buffer) {
        carry(client, server, buffer, () -> {
            answerDue.set(true);
            return 0;
        });
    }

    /// Returns when the server has no more to send, or the client has gone.
    void carryAnswers(ByteBuffer buffer) {
        carry(server, client, buffer, () -> answerDue.getAndSet(false) ? latency.toNanos() : 0);
    }

    private void carry(SocketChannel from, SocketChannel to, ByteBuffer buffer, LongSupplier delayNanos) {
        try (Closeable _ = to::shutdownOutput) {
            to.setOption(StandardSocketOptions.TCP_NODELAY, true);
            pace(from, to, buffer, delayNanos);
        } catch (IOException _) {
            // One side hung up, as clients do to abandon a download. The other sees the end of its stream.
        }
    }

    /// Holds each bufferful back until its last byte is due, so that a transfer never ends early.
    private void pace(SocketChannel from, SocketChannel to, ByteBuffer buffer, LongSupplier delayNanos)
            throws IOException {
        InputStream backlog = from.socket().getInputStream();
        var pacer = new Pacer(bytesPerSecond, System.nanoTime());
        boolean idle = true;
        while (from.read(buffer.clear()) >= 0) {
            long now = System.nanoTime();
            long delay = delayNanos.getAsLong();
            if (idle || delay > 0) {
                pacer.idleUntil(now + delay);
            }
            while (buffer.hasRemaining() && backlog.available() > 0) {
                from.read(buffer);
            }
            sleepUntil(pacer.send(buffer.flip().remaining(), now));
            idle = backlog.available() == 0;
            while (buffer.hasRemaining()) {
                to.write(buffer);
            }
        }
    }

    private static void sleepUntil(long deadline) {
        for (long left = deadline - System.nanoTime(); left > 0; left = deadline - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }
}
