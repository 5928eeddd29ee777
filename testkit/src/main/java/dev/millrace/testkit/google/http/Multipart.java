package dev.millrace.testkit.google.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.testkit.google.disk.BulkInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Streams the parts of a MIME multipart body.
public final class Multipart {
    private static final Pattern BOUNDARY = Pattern.compile("boundary=\"?([^\";]{1,200})");

    /// Header names ignore case. The content is valid until the next part is asked for.
    public record Part(Map<String, String> headers, InputStream content) {}

    private final InputStream in;
    private final byte[] delimiter;
    private final int[] shifts = new int[256];
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    /// The buffer holds content of the current part up to here.
    private int contentEnd;

    private boolean delimited;

    private Multipart(InputStream body, String boundary) {
        this.in = body;
        this.delimiter = ("\r\n--" + boundary).getBytes(UTF_8);
        Arrays.fill(shifts, delimiter.length);
        for (int i = 0; i < delimiter.length - 1; i++) {
            shifts[delimiter[i] & 0xFF] = delimiter.length - 1 - i;
        }
        // The first delimiter has no line break before it.
        buffer[limit++] = '\r';
        buffer[limit++] = '\n';
    }

    public static Multipart of(Request request, String mediaType) throws IOException {
        String contentType = request.header("Content-Type").orElse("");
        Matcher boundary = BOUNDARY.matcher(contentType);
        if (!contentType.startsWith(mediaType) || !boundary.find()) {
            throw ApiException.invalid("Expected " + mediaType + " with a boundary, but got: " + contentType);
        }
        return new Multipart(request.body(), boundary.group(1));
    }

    public Optional<Part> next() throws IOException {
        var content = new Content();
        content.transferTo(OutputStream.nullOutputStream());
        position += delimiter.length;
        contentEnd = position;
        delimited = false;
        if (limit - position < 2) {
            refill();
        }
        if (buffer[position] == '-' && buffer[position + 1] == '-') {
            return Optional.empty();
        }
        line(content);
        return Optional.of(new Part(headers(content), content));
    }

    /// Reads header lines and the blank line that ends them.
    public static Map<String, String> headers(InputStream in) throws IOException {
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(in); !line.isEmpty(); line = line(in)) {
            String[] halves = line.split(":", 2);
            headers.put(halves[0], halves.length == 1 ? "" : halves[1].strip());
        }
        return headers;
    }

    public static String line(InputStream in) throws IOException {
        var line = new ByteArrayOutputStream();
        for (int b = in.read(); b >= 0 && b != '\n'; b = in.read()) {
            line.write(b);
        }
        return line.toString(UTF_8).strip();
    }

    private void refill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        contentEnd = 0;
        int count = in.readNBytes(buffer, limit, buffer.length - limit);
        if (count == 0) {
            throw ApiException.invalid("The multipart body ends before its closing boundary.");
        }
        limit += count;
    }

    /// Horspool's search, which looks at few of an upload's bytes.
    private void findDelimiter() {
        int last = delimiter.length - 1;
        int at = position;
        while (at + last < limit && !delimited) {
            delimited =
                    buffer[at + last] == delimiter[last] && Arrays.equals(buffer, at, at + last, delimiter, 0, last);
            at += delimited ? 0 : shifts[buffer[at + last] & 0xFF];
        }
        contentEnd = at;
    }

    private final class Content extends BulkInputStream {
        @Override
        protected int readSome(byte[] into, int offset, int length) throws IOException {
            while (position == contentEnd) {
                if (delimited) {
                    return -1;
                }
                findDelimiter();
                if (position == contentEnd && !delimited) {
                    refill();
                }
            }
            int count = Math.min(length, contentEnd - position);
            System.arraycopy(buffer, position, into, offset, count);
            position += count;
            return count;
        }
    }
}
