package dev.millrace.profile.log;

import dev.millrace.core.error.JobException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/// A directory of files that only their owner can read, and that other processes may remove at any time.
record LogDirectory(Path path) {
    /// The files in the order of their names; none if the directory is missing.
    List<Path> list() {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
            entries.forEach(files::add);
        } catch (NoSuchFileException _) {
            return List.of();
        } catch (IOException e) {
            throw JobException.cannot("read the log in " + path, e);
        }
        files.sort(null);
        return List.copyOf(files);
    }

    /// Adds to a file, or makes it, in one write, which the system keeps apart from those of other processes.
    void append(Path file, byte[] bytes) throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(path, permissions("rwx------"));
        }
        var options = Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        // An interrupt would close the channel, and a cancelled statement is logged too.
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(file, options, permissions("rw-------"))) {
            if (channel.write(ByteBuffer.wrap(bytes)) < bytes.length) {
                throw new IOException("the disk is full");
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /// Empty if the file has gone.
    static byte[] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (NoSuchFileException _) {
            return new byte[0];
        } catch (IOException e) {
            throw JobException.cannot("read " + file, e);
        }
    }

    /// Zero if the file has gone.
    static long size(Path file) {
        return file.toFile().length();
    }

    private FileAttribute<?>[] permissions(String mode) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
