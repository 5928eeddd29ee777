package dev.millrace.s3;

import dev.millrace.core.remote.Part;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.zip.CRC32;

/// What a store checks each part against.
enum Checksum {
    /// Nearly free, but unknown to some stores.
    CRC32,
    /// Known to all.
    MD5;

    /// The value as a header has it.
    String of(Part part) {
        return Base64.getEncoder().encodeToString(this == CRC32 ? crc32(part) : md5(part));
    }

    private static byte[] crc32(Part part) {
        var crc = new CRC32();
        part.forEachBlock(crc::update);
        return ByteBuffer.allocate(Integer.BYTES).putInt((int) crc.getValue()).array();
    }

    private static byte[] md5(Part part) {
        try {
            MessageDigest digest = MessageDigest.getInstance("MD5");
            part.forEachBlock(digest::update);
            return digest.digest();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
