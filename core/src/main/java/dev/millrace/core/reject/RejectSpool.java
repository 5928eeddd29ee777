package dev.millrace.core.reject;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.millrace.core.error.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/// The lines of the rejects file so far, in a local file that only its owner can read.
final class RejectSpool {
    private final Path path;
    private final FileChannel channel;
    private final RejectLines lines = new RejectLines();

    private RejectSpool(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    /// Leaves nothing behind, however the process ends.
    static RejectSpool temporary() {
        try {
            Path path = Files.createTempFile("millrace-rejects-", ".tmp");
            return new RejectSpool(path, FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE));
        } catch (IOException e) {
            throw JobException.cannot("make a temporary file for bad rows", e);
        }
    }

    /// Goes on after the first `length` bytes of the file.
    static RejectSpool at(Path path, long length) {
        try {
            if (length > 0 && Files.size(path) < length) {
                throw new IOException("it has been cut short");
            }
            var ownerOnly = PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));
            FileChannel channel = FileChannel.open(path, Set.of(CREATE, READ, WRITE), ownerOnly);
            return new RejectSpool(path, channel.truncate(length).position(length));
        } catch (IOException e) {
            throw JobException.cannot("go on with the bad rows in " + path, e);
        }
    }

    void append(List<Reject> rejects) {
        try {
            for (ByteBuffer text = lines.of(rejects); text.hasRemaining(); ) {
                channel.write(text);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    RejectLines lines() {
        return lines;
    }

    /// Returns the length.
    long force() {
        try {
            channel.force(false);
            return channel.size();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /// Reads all the lines. Closing the stream would close the spool.
    InputStream read() throws IOException {
        return Channels.newInputStream(channel.position(0));
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private JobException failure(IOException cause) {
        return JobException.cannot("keep the bad rows in " + path, cause);
    }
}
