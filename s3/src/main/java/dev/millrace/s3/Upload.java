package dev.millrace.s3;

import dev.millrace.core.store.StagedObject;
import java.util.ArrayList;
import java.util.List;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/// An open multipart upload, and its form as a [StagedObject].
///
/// @param marker a random name that the finished object carries in its metadata, to tell it from anyone else's
record Upload(String key, Checksum checksum, String marker, String id) {
    static Upload of(StagedObject staged) {
        return of(staged.key(), staged.handle());
    }

    static Upload of(String key, String handle) {
        String[] fields = handle.split(" ", 3);
        return new Upload(key, Checksum.valueOf(fields[0]), fields[1], fields[2]);
    }

    String handle() {
        return checksum + " " + marker + " " + id;
    }

    /// @param receipts what [#receipt] gave for each part, in order
    StagedObject staged(long size, List<String> receipts) {
        return new StagedObject(key, size, handle(), receipts);
    }

    static String receipt(String checksumValue, String etag) {
        return checksumValue + " " + etag;
    }

    List<CompletedPart> parts(List<String> receipts) {
        List<CompletedPart> parts = new ArrayList<>();
        for (String receipt : receipts) {
            String[] fields = receipt.split(" ", 2);
            parts.add(CompletedPart.builder()
                    .partNumber(parts.size() + 1)
                    .checksumCRC32(checksum == Checksum.CRC32 ? fields[0] : null)
                    .eTag(fields[1])
                    .build());
        }
        return parts;
    }
}
