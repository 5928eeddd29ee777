package dev.millrace.testkit.google.disk;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.atomic.AtomicLong;

/// Hands out file names in a directory of the stand-in's own. A file is never changed once it is complete, so copies
/// can be hard links.
public final class Disk {
    private final Path directory;
    private final AtomicLong files = new AtomicLong();

    /// Removes what an earlier run left in `directory`.
    public Disk(Path directory) throws IOException {
        this.directory = Files.createDirectories(directory);
        try (DirectoryStream<Path> stale = Files.newDirectoryStream(directory, "*.data")) {
            stale.forEach(Disk::delete);
        }
    }

    public Path newFile() {
        return directory.resolve(files.incrementAndGet() + ".data");
    }

    public Path link(Path file) throws IOException {
        return Files.createLink(newFile(), file);
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /// Writes a file that readers see whole or not at all.
    public Path publish(Path target, String text) throws IOException {
        return Files.move(Files.writeString(newFile(), text), target, StandardCopyOption.ATOMIC_MOVE);
    }
}
