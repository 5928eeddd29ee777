package dev.millrace.bench.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/// What `java.nio.file.Files` lacks.
public final class FileTrees {
    private FileTrees() {}

    /// Deletes the tree when the JVM ends, also by Ctrl-C.
    public static void deleteOnExit(Path root) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                delete(root);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
    }

    /// Deletes a file or a directory with all that is in it, if there is one. Links are not followed.
    public static void delete(Path root) throws IOException {
        if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
            empty(root);
        }
        Files.deleteIfExists(root);
    }

    /// Deletes what is in a directory. Another process may be doing the same.
    public static void empty(Path directory) throws IOException {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
            for (Path entry : entries) {
                delete(entry);
            }
        } catch (NoSuchFileException _) {
            // It is gone already.
        }
    }
}
