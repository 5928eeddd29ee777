package dev.millrace.clickhouse.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.bytes.BlockInputStream;
import dev.millrace.core.remote.Part;
import dev.millrace.core.runtime.Cancellation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Base64;
import java.util.StringJoiner;

/// One request on a connection of its own, so that none fails on a connection that the server has just given up.
///
/// Bodies are streamed, which also keeps the JDK from sending a request again by itself.
final class Exchange {
    private static final int CONNECT_MILLIS = 30_000;
    private static final int MAX_ERROR_BYTES = 64 << 10;

    private Exchange() {}

    /// Returns the body of a good answer, which fails if it is cut short. The caller closes it.
    ///
    /// @param buffered whether the server holds its answer back until the statement has ended
    static InputStream open(Endpoint endpoint, Request request, boolean buffered, Cancellation stop)
            throws IOException {
        var connection =
                (HttpURLConnection) uri(endpoint, request, buffered).toURL().openConnection();
        try {
            connection.setConnectTimeout(CONNECT_MILLIS);
            connection.setReadTimeout(
                    (int) Math.min(Integer.MAX_VALUE, endpoint.patience().toMillis()));
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty("Connection", "close");
            connection.setRequestProperty("User-Agent", "millrace");
            connection.setRequestProperty("Content-Type", "application/octet-stream");
            byte[] login = (endpoint.user() + ":" + endpoint.password().reveal()).getBytes(UTF_8);
            connection.setRequestProperty(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
            send(connection, request, stop);
            return answer(connection);
        } catch (IOException | RuntimeException e) {
            connection.disconnect();
            throw e;
        }
    }

    private static URI uri(Endpoint endpoint, Request request, boolean buffered) {
        var query = new StringJoiner("&", endpoint + "/?", "").add("query_id=" + request.id());
        request.settings().forEach((name, value) -> query.add(name + "=" + value));
        if (request.rows() != null) {
            query.add("decompress=1");
        }
        if (buffered) {
            query.add("wait_end_of_query=1");
        }
        return URI.create(query.toString());
    }

    /// The statement goes in the body, ahead of any rows, as a URL is too short for the columns of a wide table.
    private static void send(HttpURLConnection connection, Request request, Cancellation stop) throws IOException {
        byte[] sql = (request.sql() + "\n").getBytes(UTF_8);
        Part rows = request.rows();
        connection.setDoOutput(true);
        connection.setFixedLengthStreamingMode(rows == null ? sql.length : Frames.size(sql.length + rows.size()));
        try (OutputStream out = connection.getOutputStream()) {
            if (rows == null) {
                out.write(sql);
            } else {
                Frames.write(new SequenceInputStream(new ByteArrayInputStream(sql), rows.newStream(0, stop)), out);
            }
        }
    }

    private static InputStream answer(HttpURLConnection connection) throws IOException {
        int status = connection.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK || connection.getHeaderField("X-ClickHouse-Exception-Code") != null) {
            try (InputStream body =
                    status == HttpURLConnection.HTTP_OK ? connection.getInputStream() : connection.getErrorStream()) {
                throw Refusal.of(status, body == null ? "" : new String(body.readNBytes(MAX_ERROR_BYTES), UTF_8));
            }
        }
        long length = connection.getContentLengthLong();
        boolean chunked = "chunked".equalsIgnoreCase(connection.getHeaderField("Transfer-Encoding"));
        return new Body(connection.getInputStream(), chunked ? -1 : length, chunked || length >= 0);
    }

    private static final class Body extends BlockInputStream {
        private final InputStream in;
        private final long length;
        private final boolean delimited;
        private long received;

        /// @param delimited whether HTTP marks the end, which otherwise looks the same as a lost connection
        Body(InputStream in, long length, boolean delimited) {
            this.in = in;
            this.length = length;
            this.delimited = delimited;
        }

        @Override
        protected int readSome(byte[] target, int start, int limit) throws IOException {
            int count = in.read(target, start, limit);
            if (count < 0 && received < length) {
                throw new IOException("the answer ended early");
            }
            if (count < 0 && !delimited) {
                throw new IOException("the answer has neither a length nor chunks, so it may be incomplete");
            }
            received += Math.max(0, count);
            return count;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
