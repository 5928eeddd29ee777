package dev.millrace.testkit.relay;

import java.io.IOException;
import java.io.InputStream;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/// One direction of a connection, at a limited rate.
final class Lane {
    private final SocketChannel from;
    private final SocketChannel to;
    private final InputStream backlog;
    private final Pacer pacer;
    private final LongAdder carried;
    private boolean idle = true;
    private long readAt;

    Lane(SocketChannel from, SocketChannel to, long bytesPerSecond, LongAdder carried) throws IOException {
        this.from = from;
        this.to = to.setOption(StandardSocketOptions.TCP_NODELAY, true);
        this.backlog = from.socket().getInputStream();
        this.pacer = new Pacer(bytesPerSecond, System.nanoTime());
        this.carried = carried;
    }

    /// Waits for bytes, and adds all that have come. Returns false at the end of the stream.
    boolean read(ByteBuffer buffer) throws IOException {
        if (from.read(buffer) < 0) {
            return false;
        }
        readAt = System.nanoTime();
        while (buffer.hasRemaining() && backlog.available() > 0) {
            from.read(buffer);
        }
        return true;
    }

    /// Holds the bytes back until the last is due, so that a transfer never ends early.
    void write(ByteBuffer bytes, long delayNanos) throws IOException {
        if (idle || delayNanos > 0) {
            pacer.idleUntil(readAt + delayNanos);
        }
        long due = pacer.send(bytes.remaining(), readAt);
        for (long left = due - System.nanoTime(); left > 0; left = due - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        idle = backlog.available() == 0;
        carried.add(bytes.remaining());
        while (bytes.hasRemaining()) {
            to.write(bytes);
        }
    }
}
