package dev.millrace.testkit.google.upload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Request;
import dev.millrace.testkit.google.http.Response;
import java.io.IOException;

/// Takes over the bytes of a complete upload, and makes the resource that the upload answers with.
public interface Receiver {
    JsonNode receive(Blob content) throws IOException;

    /// Checks the checksum header of the `last` request first. Bytes that are refused are deleted.
    default Response finish(Request last, Blob content) throws IOException {
        try {
            Checksums.verifyHeader(last, content);
            return Response.ok(receive(content));
        } catch (ApiException e) {
            content.delete();
            throw e;
        }
    }
}
