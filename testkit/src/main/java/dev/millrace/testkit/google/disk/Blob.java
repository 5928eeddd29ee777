package dev.millrace.testkit.google.disk;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;

/// Bytes that lie in one or more files, with their CRC32C.
public record Blob(List<Path> files, long size, int crc32c) {
    private static final int POLYNOMIAL = 0x82F63B78;

    /// Joins blobs without reading them.
    public static Blob concatenate(List<Blob> blobs, Disk disk) throws IOException {
        var files = new ArrayList<Path>();
        long size = 0;
        int crc = 0;
        for (Blob blob : blobs) {
            for (Path file : blob.files) {
                files.add(disk.link(file));
            }
            size += blob.size;
            crc = shift(crc, blob.size) ^ blob.crc32c;
        }
        return new Blob(files, size, crc);
    }

    /// Multiplies a checksum by x to the power of the bits that follow it. The highest bit stands for x^0.
    private static int shift(int crc, long bytes) {
        int shifted = crc;
        int power = 1 << (31 - Byte.SIZE);
        for (long rest = bytes; rest != 0; rest >>>= 1) {
            shifted = (rest & 1) == 0 ? shifted : multiply(shifted, power);
            power = multiply(power, power);
        }
        return shifted;
    }

    private static int multiply(int left, int right) {
        int product = 0;
        int term = right;
        for (int bits = left; bits != 0; bits <<= 1) {
            product ^= bits < 0 ? term : 0;
            term = (term >>> 1) ^ (-(term & 1) & POLYNOMIAL);
        }
        return product;
    }

    /// The checksum as Google spells it: four bytes, big-endian, in base64.
    public String checksum() {
        return Base64.getEncoder()
                .encodeToString(
                        ByteBuffer.allocate(Integer.BYTES).putInt(crc32c).array());
    }

    public InputStream open() {
        return open(0, size);
    }

    /// Reading fails with [NoSuchFileException] if the blob is deleted first.
    public InputStream open(long from, long length) {
        return new Span(files.iterator(), from, length);
    }

    public void delete() {
        files.forEach(Disk::delete);
    }

    private static final class Span extends BulkInputStream {
        private final Iterator<Path> files;
        private InputStream current = InputStream.nullInputStream();
        private long toSkip;
        private long remaining;

        Span(Iterator<Path> files, long from, long length) {
            this.files = files;
            this.toSkip = from;
            this.remaining = length;
        }

        @Override
        protected int readSome(byte[] into, int offset, int length) throws IOException {
            while (remaining > 0) {
                int count = current.read(into, offset, (int) Math.min(length, remaining));
                if (count > 0) {
                    remaining -= count;
                    return count;
                }
                current.close();
                current = Files.newInputStream(files.next());
                toSkip -= current.skip(toSkip);
            }
            return -1;
        }

        @Override
        public void close() throws IOException {
            current.close();
        }
    }
}
