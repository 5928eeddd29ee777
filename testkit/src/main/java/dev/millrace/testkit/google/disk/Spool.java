package dev.millrace.testkit.google.disk;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.CRC32C;

/// A file that grows into a [Blob].

public final class Spool {
    /// Bytes are kept in whole blocks of this size, so an interrupted upload resumes at a multiple of it.
    public static final int BLOCK = 256 * 1024;

    private final Path file;
    private final CRC32C crc = new CRC32C();
    private long size;

    public Spool(Disk disk) throws IOException {
        this.file = Files.createFile(disk.newFile());
    }

    /// Stores a whole stream, or nothing.
    public static Blob store(InputStream in, Disk disk) throws IOException {
        var spool = new Spool(disk);
        try {
            spool.append(in);
            return spool.blob();
        } catch (IOException | RuntimeException e) {
            spool.blob().delete();
            throw e;
        }
    }

    public void append(InputStream in) throws IOException {
        byte[] block = new byte[BLOCK];
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            for (int count = in.readNBytes(block, 0, BLOCK); count > 0; count = in.readNBytes(block, 0, BLOCK)) {
                out.write(block, 0, count);
                crc.update(block, 0, count);
                size += count;
            }
        }
    }

    public long size() {
        return size;
    }

    public Blob blob() {
        return new Blob(List.of(file), size, (int) crc.getValue());
    }
}
