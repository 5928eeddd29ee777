package dev.millrace.testkit.google.storage;

import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/// Serves an object's bytes.
final class Download {
    private static final Pattern RANGE = Pattern.compile("bytes=(?:(\\d{1,19})-(\\d{1,19})?|-(\\d{1,18}))");

    private Download() {}

    static Response of(StoredObject object, Request request) {
        String encoding = object.property("contentEncoding");
        Response response;
        if (encoding.equals("gzip")
                && !request.header("Accept-Encoding").orElse("").contains("gzip")
                && !object.property("cacheControl").contains("no-transform")) {
            // Decompressive transcoding: no length, the range is ignored, and the checksum is of other bytes.
            response = Response.stream(
                            200,
                            object.property("contentType"),
                            -1,
                            () -> new GZIPInputStream(object.content().open()))
                    .header("Warning", "214 UploadServer gunzipped");
        } else {
            Response stored = stored(object, request);
            response = encoding.isEmpty() ? stored : stored.header("Content-Encoding", encoding);
        }
        return response.header("ETag", "\"" + object.property("etag") + "\"")
                .header("x-goog-generation", object.property("generation"))
                .header("x-goog-metageneration", object.property("metageneration"))
                .header("x-goog-hash", "crc32c=" + object.property("crc32c"))
                .header("x-goog-stored-content-length", object.property("size"))
                .header("x-goog-stored-content-encoding", encoding.isEmpty() ? "identity" : encoding);
    }

    private static Response stored(StoredObject object, Request request) {
        Blob content = object.content();
        String type = object.property("contentType");
        long size = content.size();
        Matcher range = RANGE.matcher(request.header("Range").orElse(""));
        if (!range.matches()) {
            return Response.stream(200, type, size, content::open);
        }
        long first = range.group(1) == null
                ? Math.max(0, size - Long.parseLong(range.group(3)))
                : Long.parseLong(range.group(1));
        long last = range.group(2) == null ? size - 1 : Math.min(size - 1, Long.parseLong(range.group(2)));
        if (first > last) {
            throw new ApiException(416, "requestedRangeNotSatisfiable", "The requested range cannot be satisfied.");
        }
        return Response.stream(206, type, last - first + 1, () -> content.open(first, last - first + 1))
                .header("Content-Range", "bytes " + first + "-" + last + "/" + size);
    }
}
