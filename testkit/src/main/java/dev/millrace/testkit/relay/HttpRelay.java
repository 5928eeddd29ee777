package dev.millrace.testkit.relay;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/// Relays HTTP to a server on loopback. It can wait before each answer, cap the rate of each connection in both
/// directions, and spoil requests. It shares the cores with the tool under test, so bytes pass through large direct
/// buffers.
public final class HttpRelay implements Closeable {
    private static final int BUFFER_BYTES = 512 << 10;
    private static final int BACKLOG = 1024;

    private final InetSocketAddress target;
    private final Duration latency;
    private final long bytesPerSecond;
    private final ServerSocketChannel listener;
    private final Set<SocketChannel> sockets = ConcurrentHashMap.newKeySet();
    private final Deque<ByteBuffer> spareBuffers = new ConcurrentLinkedDeque<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("link-", 1).daemon().factory());
    private final LongAdder uploaded = new LongAdder();
    private final LongAdder downloaded = new LongAdder();
    private volatile Mishaps mishaps = Mishaps.NONE;

    /// A relay at full speed.
    public HttpRelay(URI server) throws IOException {
        this(server, Duration.ZERO, Long.MAX_VALUE);
    }

    public HttpRelay(URI server, Duration latency, long bytesPerSecond) throws IOException {
        this.target = new InetSocketAddress(server.getHost(), server.getPort());
        this.latency = latency;
        this.bytesPerSecond = bytesPerSecond;
        this.listener =
                ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), BACKLOG);
        threads.execute(this::acceptAll);
    }

    /// What clients use in place of the server's address.
    public URI endpoint() {
        return URI.create("http://127.0.0.1:" + listener.socket().getLocalPort());
    }

    /// Applies from the next request on.
    public void plan(Mishaps value) {
        mishaps = value;
    }

    /// The bytes passed to the server so far, with headers.
    public long uploadedBytes() {
        return uploaded.sum();
    }

    /// The bytes passed to clients so far, with headers.
    public long downloadedBytes() {
        return downloaded.sum();
    }

    private void acceptAll() {
        try {
            while (true) {
                SocketChannel client = listener.accept();
                sockets.add(client);
                threads.execute(() -> serve(client));
            }
        } catch (ClosedChannelException _) {
            // The relay was closed.
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serve(SocketChannel client) {
        try (client;
                SocketChannel server = SocketChannel.open(target)) {
            var up = new Lane(client, server, bytesPerSecond, uploaded);
            var down = new Lane(server, client, bytesPerSecond, downloaded);
            var connection = new Connection(client, server, up, down, latency, () -> mishaps);
            threads.execute(() -> withBuffer(connection::carryRequests));
            withBuffer(connection::carryAnswers);
        } catch (IOException _) {
            // The server or the client is gone, and the other sees its connection closed.
        } finally {
            sockets.remove(client);
        }
    }

    private void withBuffer(Consumer<ByteBuffer> work) {
        ByteBuffer spare = spareBuffers.poll();
        ByteBuffer buffer = spare == null ? ByteBuffer.allocateDirect(BUFFER_BYTES) : spare;
        work.accept(buffer);
        spareBuffers.push(buffer);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        for (SocketChannel socket : sockets) {
            socket.close();
        }
    }
}
