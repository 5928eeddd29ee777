package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ServerSocketFactory;
import org.jspecify.annotations.Nullable;

/// A loopback HTTP server that sends whatever bytes a test gives it, malformed or cut short, and then hangs up.
final class FakeServer implements AutoCloseable {
    /// @param head the request line and the headers
    record Request(String head, byte[] body) {
        /// Whether the request line starts with a match of the expression.
        boolean is(String regex) {
            return Pattern.compile(regex).matcher(head).lookingAt();
        }

        @Nullable
        String header(String name) {
            Matcher line = Pattern.compile("(?im)^" + name + ": (.*)$").matcher(head);
            return line.find() ? line.group(1) : null;
        }

        /// Gets a real server's answer.
        byte[] forwardTo(URI server) throws IOException {
            try (var socket = new Socket(server.getHost(), server.getPort())) {
                String closing = head.replaceAll("(?im)^Connection: .*\r\n", "") + "Connection: close\r\n\r\n";
                socket.getOutputStream().write(closing.getBytes(ISO_8859_1));
                socket.getOutputStream().write(body);
                return socket.getInputStream().readAllBytes();
            }
        }
    }

    interface Handler {
        byte[] answer(Request request) throws IOException;
    }

    static final byte[] NO_ANSWER = {};

    private final ServerSocket listener;
    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile Handler handler;

    FakeServer(Handler handler) throws IOException {
        this(ServerSocketFactory.getDefault(), handler);
    }

    FakeServer(ServerSocketFactory sockets, Handler handler) throws IOException {
        this.listener = sockets.createServerSocket(0, 512, InetAddress.getLoopbackAddress());
        this.handler = handler;
        Thread.ofPlatform().daemon().start(this::accept);
    }

    static byte[] answer(int status, String body, String... headers) {
        String lines = Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining());
        return ("HTTP/1.1 %d Status\r\nConnection: close\r\nContent-Length: %d\r\n%s\r\n%s")
                .formatted(status, body.getBytes(UTF_8).length, lines, body)
                .getBytes(UTF_8);
    }

    static byte[] error(int status, String code, String... headers) {
        return answer(status, "<Error><Code>" + code + "</Code><Message>No</Message></Error>", headers);
    }

    int port() {
        return listener.getLocalPort();
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + port());
    }

    /// Gives `fault` the first `times` requests that match, and the others to the handler so far.
    void intercept(String regex, int times, Handler fault) {
        Handler rest = handler;
        var left = new AtomicInteger(times);
        handler = request -> (request.is(regex) && left.getAndDecrement() > 0 ? fault : rest).answer(request);
    }

    void intercept(String regex, Handler fault) {
        intercept(regex, Integer.MAX_VALUE, fault);
    }

    List<Request> requests(String regex) {
        return requests.stream().filter(request -> request.is(regex)).toList();
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                Thread.ofPlatform().daemon().start(() -> serve(socket));
            }
        } catch (IOException _) {
            // Closed.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            var in = new BufferedInputStream(socket.getInputStream());
            var head = new StringBuilder();
            while (head.length() < 4 || head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
                head.append((char) readFully(in, 1)[0]);
            }
            var bare = new Request(head.substring(0, head.length() - 2), NO_ANSWER);
            int length = Integer.parseInt(requireNonNullElse(bare.header("Content-Length"), "0"));
            var request = new Request(bare.head(), readFully(in, length));
            requests.add(request);
            socket.getOutputStream().write(handler.answer(request));
        } catch (IOException _) {
            // The client hung up.
        }
    }

    private static byte[] readFully(InputStream in, int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
