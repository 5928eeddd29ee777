package dev.millrace.testkit.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One client's connection to the server, carried by a thread for each direction. In HTTP/1.1 the two sides take
/// turns, so what one sends first after the other has spoken starts a message. Bytes are looked at only there, and only
/// if mishaps are planned.
final class Connection {
    private static final int MAX_HEAD_BYTES = 16 << 10;
    private static final String BLANK_LINE = "\r\n\r\n";

    private final SocketChannel client;
    private final SocketChannel server;
    private final Lane up;
    private final Lane down;
    private final Duration latency;
    private final Supplier<Mishaps> plan;
    private final AtomicBoolean answerDue = new AtomicBoolean();
    private final AtomicBoolean requestDue = new AtomicBoolean(true);
    private volatile Mishap mishap = Mishap.NONE;

    /// How many more bytes of the request pass before the one that its mishap strikes.
    private long untilStrike;

    Connection(
            SocketChannel client, SocketChannel server, Lane up, Lane down, Duration latency, Supplier<Mishaps> plan) {
        this.client = client;
        this.server = server;
        this.up = up;
        this.down = down;
        this.latency = latency;
        this.plan = plan;
    }

    /// Returns when the client has no more to send. The server may still be answering.
    void carryRequests(ByteBuffer buffer) {
        try (Closeable _ = server::shutdownOutput) {
            while (up.read(buffer.clear())) {
                answerDue.set(true);
                if (requestDue.getAndSet(false)) {
                    begin(buffer);
                }
                pass(buffer.flip());
            }
        } catch (IOException _) {
            // One side hung up, as clients do to abandon a download. The other sees the end of its stream.
        }
    }

    private void begin(ByteBuffer buffer) throws IOException {
        Mishaps planned = plan.get();
        Request request = planned.equals(Mishaps.NONE) ? null : readOpening(buffer);
        mishap = request == null ? Mishap.NONE : planned.befall(request);
        if (request == null || mishap.equals(Mishap.NONE)) {
            return;
        }
        int headBytes = request.head().length();
        switch (mishap) {
            case Mishap.Answer answer -> answer(answer, request, buffer);
            case Mishap.Rewrite(var change) -> {
                up.write(ISO_8859_1.encode(change.apply(request.head())), 0);
                buffer.flip().position(headBytes).compact();
            }
            case Mishap.Wire.RESET -> throw reset();
            case Mishap.Wire.CUT_REQUEST -> untilStrike = headBytes + request.length() / 2 - 1;
            case Mishap.Wire.DAMAGE_REQUEST ->
                untilStrike = request.length() == 0 ? -1 : headBytes + request.length() - 1;
            default -> {}
        }
    }

    /// Returns null if the bytes are the rest of a request that was answered early.
    private @Nullable Request readOpening(ByteBuffer buffer) throws IOException {
        while (true) {
            String text = text(buffer.duplicate().flip());
            if (!text.matches("(?s)(GET|HEAD|PUT|POST|PATCH|DELETE) /.*")) {
                return null;
            }
            int blank = text.indexOf(BLANK_LINE);
            if (blank >= 0) {
                var bare = new Request(text.substring(0, blank + BLANK_LINE.length()), "");
                int start = bare.head().length();
                long wanted = bare.header("Expect").isPresent() ? 0 : Math.min(bare.length(), Request.OPENING_BYTES);
                if (text.length() >= start + wanted) {
                    return new Request(bare.head(), text.substring(start, start + (int) wanted));
                }
            }
            if (text.length() == MAX_HEAD_BYTES || !up.read(buffer)) {
                return null;
            }
        }
    }

    private void pass(ByteBuffer bytes) throws IOException {
        boolean strikes = untilStrike >= 0 && untilStrike < bytes.limit();
        int at = (int) untilStrike;
        untilStrike -= bytes.limit();
        if (strikes && mishap == Mishap.Wire.CUT_REQUEST) {
            up.write(bytes.limit(at), 0);
            throw reset();
        }
        if (strikes && mishap == Mishap.Wire.DAMAGE_REQUEST) {
            bytes.put(at, (byte) (bytes.get(at) ^ 1));
        }
        up.write(bytes, 0);
    }

    /// Takes the rest of the request, since a client reads no answer before it has sent that.
    private void answer(Mishap.Answer answer, Request request, ByteBuffer buffer) throws IOException {
        client.write(ISO_8859_1.encode(
                "HTTP/1.1 %d Injected\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s"
                        .formatted(
                                answer.status(),
                                answer.contentType(),
                                answer.body().length(),
                                request.is("HEAD") ? "" : answer.body())));
        client.shutdownOutput();
        while (up.read(buffer.clear())) {
            // Dropped.
        }
        throw new EOFException();
    }

    /// Returns when the server has no more to send, or the client has gone.
    void carryAnswers(ByteBuffer buffer) {
        try (Closeable _ = client::shutdownOutput) {
            while (down.read(buffer.clear())) {
                buffer.flip();
                if (answerDue.getAndSet(false)) {
                    requestDue.set(true);
                    beginAnswer(buffer);
                } else {
                    down.write(buffer, 0);
                }
            }
        } catch (IOException _) {
            // As for requests.
        }
    }

    private void beginAnswer(ByteBuffer bytes) throws IOException {
        switch (mishap) {
            case Mishap.LoseAnswer(Runnable meanwhile) -> {
                meanwhile.run();
                throw reset();
            }
            case Mishap.Stall(Duration time, boolean midway) -> {
                if (midway) {
                    passHalf(bytes);
                }
                down.write(bytes, latency.plus(time).toNanos());
            }
            case Mishap.Wire.CUT_ANSWER -> {
                passHalf(bytes);
                throw new EOFException();
            }
            default -> down.write(bytes, latency.toNanos());
        }
    }

    /// Passes the head and half of the body at hand, or half of a head that came alone.
    private void passHalf(ByteBuffer bytes) throws IOException {
        int end = bytes.limit();
        int body = text(bytes.duplicate()).indexOf(BLANK_LINE) + BLANK_LINE.length();
        down.write(bytes.limit(body < end ? (body + end) / 2 : end / 2), latency.toNanos());
        bytes.limit(end);
    }

    private static String text(ByteBuffer bytes) {
        return ISO_8859_1
                .decode(bytes.limit(Math.min(bytes.limit(), MAX_HEAD_BYTES)))
                .toString();
    }

    private IOException reset() throws IOException {
        client.setOption(StandardSocketOptions.SO_LINGER, 0).close();
        return new EOFException();
    }
}
