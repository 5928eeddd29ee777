package dev.millrace.testkit.google.upload;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.testkit.google.disk.Blob;
import dev.millrace.testkit.google.http.ApiException;
import dev.millrace.testkit.google.http.Json;
import dev.millrace.testkit.google.http.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestInputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;

/// Checks uploaded bytes against the checksums that came with them.
public final class Checksums {
    private Checksums() {}

    /// Checks the `x-goog-hash` header.
    public static void verifyHeader(Request request, Blob content) throws IOException {
        for (String hash : request.header("x-goog-hash").orElse("").split(",", -1)) {
            String[] halves = hash.strip().split("=", 2);
            if (halves.length == 2) {
                verifyResource(Json.object().put(halves[0].equals("md5") ? "md5Hash" : halves[0], halves[1]), content);
            }
        }
    }

    /// Checks the members `crc32c` and `md5Hash`.
    public static void verifyResource(JsonNode resource, Blob content) throws IOException {
        if (resource.hasNonNull("crc32c")) {
            compare("CRC32C", resource.path("crc32c").asText(), content.checksum());
        }
        if (resource.hasNonNull("md5Hash")) {
            compare("MD5 hash", resource.path("md5Hash").asText(), md5(content));
        }
    }

    private static void compare(String kind, String provided, String calculated) {
        if (!provided.equals(calculated)) {
            throw ApiException.invalid("Provided %s \"%s\" doesn't match calculated %s \"%s\"."
                    .formatted(kind, provided, kind, calculated));
        }
    }

    private static String md5(Blob content) throws IOException {
        try (var in = new DigestInputStream(content.open(), MessageDigest.getInstance("MD5"))) {
            in.transferTo(OutputStream.nullOutputStream());
            return Base64.getEncoder().encodeToString(in.getMessageDigest().digest());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
